{{ config(indexes=contact_dedupe.indexes_on('contact_key', 'cluster_key')) }}

with merge_groups as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__8g_merge_groups') }}
),

clusters as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__8h_clusters') }}
),

contacts as (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

donors as (
    select contact_key from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
    where is_donor
),

choices as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3c_decisions') }}
    where decision = 'same' and chosen_survivor_key is not null
),

latest_choices as (
    select
        *,
        row_number() over (partition by key_a, key_b order by sequence_number desc) as recency
    from choices
),

chosen as (
    select
        chosen_survivor_key as contact_key,
        max(sequence_number) as chosen_at
    from latest_choices
    where recency = 1
    group by chosen_survivor_key
),

-- The other contact of each pair.
passed_over as (
    select distinct key_a + key_b - chosen_survivor_key as contact_key
    from latest_choices
    where recency = 1
),

ranked as (
    select
        contacts.contact_key,
        contacts.contact_id,
        merge_groups.group_key,
        clusters.group_key as cluster_key,
        row_number() over (
            order by
                donors.contact_key is not null desc,
                chosen.contact_key is not null and passed_over.contact_key is null desc,
                chosen.chosen_at desc nulls last,
                coalesce(contacts.keep_priority, 0) desc,
                {% if contact_dedupe.setting('survivor') == 'oldest' %}
                    contacts.created_at asc nulls last,
                {% else %}
                    {{ contact_dedupe.changed_at('contacts') }} desc nulls last,
                {% endif %}
                contacts.contact_key asc
        ) as survivor_rank
    from merge_groups
    inner join clusters on merge_groups.contact_key = clusters.contact_key
    inner join contacts on merge_groups.contact_key = contacts.contact_key
    left join donors on merge_groups.contact_key = donors.contact_key
    left join chosen on merge_groups.contact_key = chosen.contact_key
    left join passed_over on merge_groups.contact_key = passed_over.contact_key
),

members as (
    select
        *,
        first_value(contact_key) over (partition by group_key order by survivor_rank)
            as merge_survivor_key,
        first_value(contact_key) over (partition by cluster_key order by survivor_rank)
            as cluster_survivor_key,
        cast(count(*) over (partition by cluster_key) as integer) as cluster_size
    from ranked
)

select * from members
where cluster_size > 1
