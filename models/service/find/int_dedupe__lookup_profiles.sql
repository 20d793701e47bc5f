{{ config(contact_dedupe.lookup_config(['contact_id'])) }}

with staged as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1a_people') }}
),

past_merges as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2a_past_merges') }}
),

queued as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'publish_dedupe__merges') }}
),

partings as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3d_verdicts') }}
    where {{ contact_dedupe.keeps_apart('verdict') }}
),

-- While the source lists a record that was merged away, its values lead to its survivor.
absorbed as (
    select
        people.*,
        {% for column in contact_dedupe.own_ids() %}
            staged.{{ column }},
        {% endfor %}
        contacts.tenant_key,
        contacts.contact_key as living_key
    from past_merges
    inner join staged on past_merges.contact_id = staged.contact_id
    inner join people on staged.contact_key = people.contact_key
    inner join contacts on past_merges.survivor_contact_id = contacts.contact_id
),

absorbed_profiles as (
    {{ contact_dedupe.rerun('int_dedupe__2g_profiles', {'int_dedupe__2c_contacts': 'absorbed'}) }}
),

profiles as (
    select
        *,
        contact_key as living_key
    from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }}
    union all
    select
        absorbed_profiles.*,
        absorbed.living_key
    from absorbed_profiles
    inner join absorbed on absorbed_profiles.contact_key = absorbed.contact_key
),

group_values as (
    select
        {% for field in contact_dedupe.clashing_fields() %}
            max(duplicate_{{ field }}) as {{ field }},
        {% endfor %}
        survivor_key
    from queued
    group by survivor_key
),

partings_both_ways as (
    {{ contact_dedupe.both_ways('partings') }}
),

parted as (
    select
        partings_both_ways.contact_key,
        array_agg(staged.contact_id order by staged.contact_id) as parted_from
    from partings_both_ways
    inner join staged on partings_both_ways.other_key = staged.contact_key
    group by partings_both_ways.contact_key
)

select
    staged.contact_id,
    staged.source,
    coalesce(staged.tenant_id, '') as tenant_id,
    {% for column in contact_dedupe.lookup_profile_columns() %}
        profiles.{{ column }},
    {% endfor %}
    {% for field in contact_dedupe.clashing_fields() %}
        {{ contact_dedupe.fuller_value(field, 'profiles', 'group_values') }} as group_{{ field }},
    {% endfor %}
    living.contact_id as living_contact_id,
    queued.survivor_contact_id,
    survivors.source as survivor_source,
    parted.parted_from
from profiles
inner join staged on profiles.contact_key = staged.contact_key
inner join staged as living on profiles.living_key = living.contact_key
left join queued on profiles.living_key = queued.duplicate_key
left join staged as survivors on queued.survivor_key = survivors.contact_key
left join group_values on profiles.living_key = group_values.survivor_key
left join parted on profiles.living_key = parted.contact_key
