{{ config(enabled=contact_dedupe.has_transactions()) }}

with members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__merge_members') }}
),

reachable as (
    {{ contact_dedupe.reachable_values(
        ref('contact_dedupe', 'int_dedupe__emails'),
        ref('contact_dedupe', 'int_dedupe__phones'),
        ref('contact_dedupe', 'int_dedupe__addresses')
    ) }}
),

merge_values as (
    select
        members.contact_id,
        reachable.field,
        reachable.value,
        reachable.unit,
        reachable.zip,
        min(members.contact_key) over holders <> max(members.contact_key) over holders as is_shared,
        '{{ invocation_id }}' as invocation_id
    from members
    inner join reachable on members.contact_key = reachable.contact_key
    window holders as (partition by members.survivor_contact_id, reachable.field, reachable.value)
)

select * from merge_values
