{{ config(
    enabled=contact_dedupe.setting('civicrm') is not none,
    pre_hook="{{ contact_dedupe.check_crm_tables('civicrm', ['contacts'], 'is_opt_out') }}"
) }}

with contacts as (
    {{ contact_dedupe.latest_crm_rows('civicrm.contacts') }}
),

primary_values as (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__civicrm_values') }}
    where place = 1
)

select
    contacts.id as contact_id,
    'civicrm' as source,
    contacts.first_name,
    contacts.middle_name,
    contacts.last_name,
    -- The options that CiviCRM is installed with.
    case contacts.suffix_id
        {% for suffix in ['Jr.', 'Sr.', 'II', 'III', 'IV', 'V', 'VI', 'VII'] %}
            when '{{ loop.index }}' then '{{ suffix }}'
        {% endfor %}
    end as suffix,
    case coalesce(contacts.gender_id, 'prefix ' || contacts.prefix_id)
        when '1' then 'Female'
        when '2' then 'Male'
        when 'prefix 1' then 'Mrs.'
        when 'prefix 2' then 'Ms.'
        when 'prefix 3' then 'Mr.'
    end as gender,
    contacts.birth_date,
    contacts.organization_name as organization,
    primary_values.email,
    primary_values.phone,
    primary_values.address1,
    primary_values.address2,
    primary_values.city,
    primary_values.state,
    primary_values.zip,
    primary_values.country,
    contacts.created_date as created_at,
    contacts.modified_date as updated_at,
    {{ contact_dedupe.is_flagged('contacts.do_not_email', 'contacts.is_opt_out') }} as do_not_email,
    {{ contact_dedupe.is_flagged('contacts.do_not_phone') }} as do_not_call,
    {{ contact_dedupe.is_flagged('contacts.do_not_mail') }} as do_not_mail,
    {{ contact_dedupe.is_flagged('contacts.do_not_sms') }} as sms_opt_out,
    {{ contact_dedupe.is_flagged('contacts.is_deceased', 'contacts.deceased_date') }} as is_deceased
from contacts
left join primary_values on contacts.id = primary_values.contact_id
where contacts.contact_type = 'Individual'
    and not (contacts.is_removed or {{ contact_dedupe.is_flagged('contacts.is_deleted') }})
