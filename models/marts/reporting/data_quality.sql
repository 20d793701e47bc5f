{{ config(materialized='dedupe_view') }}

{% set fields = {
    'name': {
        'typed': 'coalesce(contacts.first_name, contacts.last_name, contacts.full_name)',
        'usable': 'coalesce(profiles.first_name, profiles.last_name)',
    },
    'email': {'typed': 'contacts.email', 'usable': 'profiles.email', 'may_be_shared': true},
    'phone': {'typed': 'contacts.phone', 'usable': 'profiles.phone', 'may_be_shared': true},
    'address': {'typed': 'contacts.address1', 'usable': 'profiles.street', 'may_be_shared': true},
    'birth_date': {'typed': 'contacts.birth_date', 'usable': 'profiles.birth_date'},
    'national_id': {'typed': 'contacts.national_id', 'usable': 'profiles.national_id'},
} %}

with contacts as (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

profiles as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }}
    where slot = 0
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

cells as (
    select
        coalesce(contacts.source, '(none)') as source,
        {% for field, value in fields.items() %}
            case
                {% if value.may_be_shared %}
                    when profiles.is_shared_{{ field }} then 'over_shared'
                {% elif field != 'name' %}
                    -- A profile drops these where they are over-shared.
                    when people.{{ field }} is not null and {{ value.usable }} is null
                        then 'over_shared'
                {% endif %}
                when {{ value.usable }} is not null then 'usable'
                when {{ value.typed }} is not null then 'filler_or_invalid'
                else 'missing'
            end as {{ field }}_quality,
        {% endfor %}
        count(*) as contacts
    from profiles
    inner join contacts on profiles.contact_key = contacts.contact_key
    inner join people on profiles.contact_key = people.contact_key
    group by {{ range(1, fields | length + 2) | join(', ') }}
),

qualities as (
    {% for field in fields %}
        {{ 'union all' if not loop.first }}
        select
            source,
            '{{ field }}' as field,
            {{ field }}_quality as quality,
            cast(sum(contacts) as bigint) as contacts
        from cells
        group by source, {{ field }}_quality
    {% endfor %}
)

select * from qualities
