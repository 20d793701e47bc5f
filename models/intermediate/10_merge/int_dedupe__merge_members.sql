{{ config(enabled=contact_dedupe.has_transactions()) }}

with published as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__published_merges') }}
),

members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__members') }}
),

staged as (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__people') }}
),

contacts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

flags as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__flags') }}
),

absorptions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__absorptions') }}
),

decided_ids as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__decision_counts') }}
),

queued as (
    select
        duplicate_key as contact_key,
        survivor_contact_id,
        reason
    from published
    union all
    select distinct
        survivor_key as contact_key,
        survivor_contact_id,
        null as reason
    from published
),

decision_counts as (
    select
        coalesce(absorptions.survivor_contact_id, decided_ids.contact_id) as contact_id,
        cast(sum(decided_ids.decisions) as bigint) as decisions
    from decided_ids
    left join absorptions on decided_ids.contact_id = absorptions.contact_id
    group by 1
),

merge_members as (
    select
        queued.contact_key,
        staged.contact_id,
        staged.native_contact_id,
        staged.source,
        staged.tenant_id,
        coalesce(flags.is_donor, false) as is_donor,
        queued.survivor_contact_id,
        queued.reason,
        members.survivor_rank,
        {% for field in contact_dedupe.checked_person_fields() %}
            contacts.{{ field }},
        {% endfor %}
        contacts.is_joint_name,
        contacts.fingerprint,
        people.birth_date is not null
        and count(*) over (partition by queued.survivor_contact_id, people.birth_date) > 1
            as has_shared_birth_date,
        coalesce(decision_counts.decisions, 0) as decisions,
        '{{ invocation_id }}' as invocation_id
    from queued
    inner join staged on queued.contact_key = staged.contact_key
    inner join people on queued.contact_key = people.contact_key
    inner join contacts on queued.contact_key = contacts.contact_key
    inner join members on queued.contact_key = members.contact_key
    left join flags on queued.contact_key = flags.contact_key
    left join decision_counts on staged.contact_id = decision_counts.contact_id
)

select * from merge_members
