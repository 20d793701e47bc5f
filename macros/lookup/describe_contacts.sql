{#
    The query that normalises contacts for a lookup. $1 is a JSON array of contact_key, position,
    tenant_id and the input's columns: the person at position 0, and their further values after it.
    It returns contact_key, kind, value: each `profile` as JSON, each `key` with its narrow key, and
    each valid `email` and `phone`.

    The tenant's id stands in for its key, which the next build may give to another.
#}
{% macro describe_contacts(facts) -%}
{%- set fields = ['tenant_id'] + contact_dedupe.golden_fields() -%}
with trimmed as materialized (
    select
        contact_key,
        position
        {%- for field in fields %},
        {{ contact_dedupe.trim_text(field) }} as {{ field }}
        {%- endfor %}
    from {{ contact_dedupe.json_rows('$1', dict(dict.fromkeys(fields, 'text'), contact_key='integer', position='integer')) }} as given
),

records as materialized (select * from trimmed where position = 0),

phone_rows as (
    select trimmed.contact_key, trimmed.position, trimmed.phone, records.country
    from trimmed
    inner join records on trimmed.contact_key = records.contact_key
),

new_people as materialized (
    select people.*, coalesce(records.tenant_id, '') as tenant_key
    from ({{ contact_dedupe.normalize_people('records') }}) as people
    inner join records on people.contact_key = records.contact_key
),

new_emails as materialized ({{ contact_dedupe.normalize_emails('trimmed') }}),

new_phones as materialized ({{ contact_dedupe.normalize_phones('phone_rows') }}),

new_addresses as materialized ({{ contact_dedupe.normalize_addresses('trimmed') }}),

held_values as (
    {%- for column in ['tenant_key', 'first_name', 'last_name', 'national_id'] %}
    select {{ column }} from new_people union all
    {%- endfor %}
    select email from new_emails union all
    select phone from new_phones union all
    select {{ contact_dedupe.dwelling('new_addresses') }} from new_addresses
),

facts as materialized ({{ contact_dedupe.rows_for(facts, 'value', 'select * from held_values') }}),

known_tenants as (
    select
        tenants.tenant_key,
        tenants.tenant_key as tenant_id,
        {%- for field in contact_dedupe.counted_fields() %}
        0 as {{ field }}_total,
        {%- endfor %}
        coalesce(facts.contacts, 0) as contacts
    from (select distinct tenant_key from new_people) as tenants
    left join facts on facts.kind = 'tenant' and tenants.tenant_key = facts.value
),

new_profiles as materialized (
    {{ contact_dedupe.build_profiles('new_people', 'new_emails', 'new_phones', 'new_addresses', known={
        'tenants': 'known_tenants',
        'value_counts': "(select *, contacts as current_contacts from facts where kind = 'count')",
        'shared_values': "(select *, tenant_id as tenant_key from facts where kind = 'shared')",
        'nicknames': "(select value as name, value as nickname from facts where is_listed)",
    }) }}
)

select contact_key, 'profile' as kind, slot as position, cast(to_json(profile) as text) as value
from (
    select contact_key, tenant_key as tenant_id, {{ contact_dedupe.lookup_profile_columns() | join(', ') }}
    from new_profiles
) as profile
union all
select contact_key, 'key', 0, concat(block, ' ', narrow_block)
from ({{ contact_dedupe.blocks_of('new_profiles', tight_only=true) }}) as blocks
union all
-- As it was typed: the dots that a provider ignores are still part of the address to store.
select trimmed.contact_key, 'email', trimmed.position, {{ contact_dedupe.extract_email('trimmed.email') }}
from new_emails
inner join trimmed on new_emails.contact_key = trimmed.contact_key and new_emails.input_position = trimmed.position
union all
select contact_key, 'phone', position, phone from new_phones
order by position
{%- endmacro %}
