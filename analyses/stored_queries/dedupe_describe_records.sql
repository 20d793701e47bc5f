{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

{#
    Prepares `records`, the result of dedupe_normalize_records, for a lookup. It returns each `profile`
    as JSON, each blocking `key` with its narrow key, and each valid `email` and `phone`. For each
    `gender`, `state` and `country` that was given it returns the normalised one, or null.
    The tenant's id stands in for its key, which the next build may give to another.
#}

with held_values as (
    {% for value in [
        'tenant_key', 'first_name', 'last_name', 'birth_date', 'national_id', 'email',
        contact_dedupe.phone_line('records'), contact_dedupe.dwelling('records'),
        contact_dedupe.dwelling('records', by_zip=false),
    ] %}
        select {{ value }} as value from records
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

facts as materialized (
    {{ contact_dedupe.rows_for(
        ref('contact_dedupe', 'int_dedupe__lookup_facts'), 'value', 'select value from held_values'
    ) }}
),

known_tenants as (
    select distinct
        records.tenant_key,
        records.tenant_key as tenant_id,
        {% for field in contact_dedupe.counted_fields() %}
            0 as {{ field }}_total,
        {% endfor %}
        0 as repeats,
        records.tenant_key in (
            select families.value from facts as families
            where families.kind = 'passes_names_on'
        ) as passes_names_on,
        coalesce(facts.contacts, 0) as contacts
    from records
    left join facts on facts.kind = 'tenant' and records.tenant_key = facts.value
),

-- What the profiles model reads, cut down to these records.
{% for name, query in {
    'contacts': 'select * from records where position = 0',
    'emails': 'select * from records where email is not null',
    'phones': 'select * from records where coalesce(phone, invalid_phone) is not null',
    'addresses': 'select * from records where has_address',
    'nicknames': "select value as name_a, is_listed from facts where kind = 'nickname'",
    'value_counts': "select *, contacts as current_contacts from facts where kind = 'count'",
    'shared_values': "select *, tenant_id as tenant_key from facts where kind = 'shared'",
}.items() %}
    known_{{ name }} as not materialized (
        {{ query }}
    ),
{% endfor %}

new_profiles as materialized (
    {{ contact_dedupe.rerun('int_dedupe__2g_profiles', {
        'int_dedupe__1b_emails': 'known_emails',
        'int_dedupe__1c_phones': 'known_phones',
        'int_dedupe__1d_addresses': 'known_addresses',
        'int_dedupe__1e_nicknames': 'known_nicknames',
        'int_dedupe__2c_contacts': 'known_contacts',
        'int_dedupe__2d_value_counts': 'known_value_counts',
        'int_dedupe__2e_tenants': 'known_tenants',
        'int_dedupe__2f_shared_values': 'known_shared_values',
    }) }}
),

-- A CRM is sent no invalid phone, so a contact could not be found again by one.
stored_profiles as (
    select
        {% for column in contact_dedupe.lookup_profile_columns() if column != 'invalid_phone' %}
            {{ column }},
        {% endfor %}
        cast(null as text) as invalid_phone,
        contact_key,
        tenant_key
    from new_profiles
),

new_blocks as (
    {{ contact_dedupe.rerun(
        'int_dedupe__4a_block_keys', {'int_dedupe__2g_profiles': 'stored_profiles'}, ['is_lookup']
    ) }}
),

compared_columns as (
    select
        {% for column in contact_dedupe.lookup_profile_columns() %}
            {{ column }},
        {% endfor %}
        contact_key,
        tenant_key as tenant_id
    from new_profiles
),

{% set words = contact_dedupe.word_lists() %}
genders as (
    select
        typed_gender as typed,
        {{ contact_dedupe.normalize_gender('typed_gender', words) }} as gender
    from records
    group by typed_gender
),

typed_states as (
    select typed_state as state from records
),

states as (
    {{ contact_dedupe.normalize_states('typed_states', words) }}
),

countries as (
    {{ contact_dedupe.normalize_countries('records', 'typed_country') }}
)

select
    compared_columns.contact_key,
    'profile' as kind,
    compared_columns.slot as position,
    cast(to_json(compared_columns) as text) as value  -- noqa: references.consistent
from compared_columns
union all
select
    contact_key,
    'key' as kind,
    0 as position,
    concat(block, ' ', narrow_block) as value
from new_blocks
{% for kind, column in {'email': 'typed_email', 'phone': 'dialable_phone'}.items() %}
    union all
    select
        contact_key,
        '{{ kind }}' as kind,
        min(position) as position,
        {{ column }} as value
    from records
    where {{ column }} is not null
    group by contact_key, {{ column }}
{% endfor %}
{% for kind, normalized in {
    'gender': 'genders', 'state': 'states', 'country': 'countries'
}.items() %}
    union all
    select
        records.contact_key,
        '{{ kind }}' as kind,
        records.position,
        codes.{{ kind }} as value
    from records
    left join {{ normalized }} as codes on records.typed_{{ kind }} = codes.typed
    where records.typed_{{ kind }} is not null
{% endfor %}
