{{ config(materialized='view') }}

with contacts as (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__people') }}
)

select
    contacts.contact_id,
    contacts.native_contact_id,
    contacts.tenant_id,
    contacts.source,
    {% for field in contact_dedupe.input_fields('contacts') %}
        contacts.{{ field }},
    {% endfor %}
    {{ contact_dedupe.fingerprint('people') }} as fingerprint
from contacts
inner join people on contacts.contact_key = people.contact_key
