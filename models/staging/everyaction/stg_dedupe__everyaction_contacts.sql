{{ config(
    enabled=contact_dedupe.setting('everyaction') is not none,
    pre_hook="{{ contact_dedupe.check_crm_tables('everyaction', ['contacts']) }}"
) }}

-- depends_on: {{ ref('contact_dedupe', 'dedupe_builds') }}
with contacts as (
    {{ contact_dedupe.read_crm_table('everyaction.contacts') }}
),

merged_away as (
    select distinct duplicate_contact_id as vanid
    from {{ ref('contact_dedupe', 'stg_dedupe__everyaction_deduped') }}
),

{% for table in ['emails', 'phones', 'addresses'] %}
    newest_{{ table }} as (
        select * from {{ ref('contact_dedupe', 'stg_dedupe__everyaction_' ~ table) }}
        where recency = 1
    ),
{% endfor %}

-- A merged-away row stays, to pass its vetoes to its survivor. int_dedupe__2c_contacts drops it.
mapped as (
    select
        contacts.vanid as contact_id,
        contacts.committeeid as tenant_id,
        contacts.firstname as first_name,
        contacts.middlename as middle_name,
        contacts.lastname as last_name,
        contacts.suffix,
        contacts.dob as birth_date,
        contacts.sex as gender,
        contacts.employername as organization,
        newest_emails.email,
        newest_phones.phone,
        newest_addresses.address1,
        newest_addresses.address2,
        newest_addresses.city,
        newest_addresses.state,
        newest_addresses.zip,
        contacts.datecreated as created_at,
        contacts.datemodified as updated_at,
        {{ contact_dedupe.is_flagged('contacts.deceased') }} as is_deceased
    from contacts
    left join merged_away on contacts.vanid = merged_away.vanid
    left join newest_emails on contacts.vanid = newest_emails.contact_id
    left join newest_phones on contacts.vanid = newest_phones.contact_id
    left join newest_addresses on contacts.vanid = newest_addresses.contact_id
    where contacts.datesuppressed is null or merged_away.vanid is not null
)

select * from mapped
