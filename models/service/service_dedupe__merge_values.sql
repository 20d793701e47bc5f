{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

with members as (
    select * from {{ ref('contact_dedupe', 'service_dedupe__merge_members') }}
),

normalized_values as (
    {{ contact_dedupe.pooled_values(
        ref('contact_dedupe', 'int_dedupe__1b_emails'),
        ref('contact_dedupe', 'int_dedupe__1c_phones'),
        ref('contact_dedupe', 'int_dedupe__1d_addresses')
    ) }}
)

select
    members.contact_id,
    normalized_values.field,
    normalized_values.value,
    normalized_values.unit,
    normalized_values.zip,
    normalized_values.city,
    min(members.contact_key) over holders <> max(members.contact_key) over holders
        as links_members,
    {{ contact_dedupe.as_text("'" ~ invocation_id ~ "'") }} as invocation_id
from members
inner join normalized_values on members.contact_key = normalized_values.contact_key
window holders as (
    partition by members.survivor_contact_id, normalized_values.field, normalized_values.value
)
