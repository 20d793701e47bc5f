{# The columns of a profile that hold a contact's normalised values. #}
{% macro profile_values() %}
    {{ return([
        'first_name', 'middle_name', 'second_middle_name', 'last_name', 'last_name_head', 'last_name_tail',
        'suffix', 'birth_date', 'gender', 'organization', 'nationality', 'national_id', 'email', 'username',
        'domain', 'phone', 'street_number', 'street', 'street_name', 'unit', 'city', 'zip',
    ]) }}
{% endmacro %}


{# The fields whose common values weigh less than their rare ones, each with a typical value's share. #}
{% macro counted_fields() %}
    {{ return({
        'first_name': 0.004,
        'last_name': 0.001,
        'birth_date': 0.00005,
        'organization': 0.001,
        'nationality': 0.1,
        'zip': 0.001,
        'city': 0.005,
    }) }}
{% endmacro %}


{% macro dwelling(address) -%}
    concat_ws(
        '', {{ address }}.street_number, ' ', {{ address }}.street, ' ', {{ address }}.unit, ' ',
        coalesce({{ address }}.zip, {{ address }}.city)
    )
{%- endmacro %}


{#
    Everything that a comparison reads, in one row per contact and slot. Slot n holds the
    contact's nth email, phone and address; most contacts have slot 0 alone. A lookup passes
    `known`, the few rows that it needs of the counts, tenants, shared values and nicknames.
#}
{% macro build_profiles(contacts, emails, phones, addresses, known={}) %}
{% set counted_fields = contact_dedupe.counted_fields() %}
with slots as (
    select contact_key, 0 as slot from {{ contacts }} as contacts
    union all
    (
        select contact_key, position from {{ emails }} as emails where position > 0
        union
        select contact_key, position from {{ phones }} as phones where position > 0
        union
        select contact_key, position from {{ addresses }} as addresses where position > 0
    )
),

value_counts as (
    select
        tenants.tenant_key,
        value_counts.field,
        value_counts.value,
        value_counts.contacts,
        value_counts.current_contacts
    from {{ known.value_counts or ref('contact_dedupe', 'int_dedupe__value_counts') }} as value_counts
    inner join {{ known.tenants or ref('contact_dedupe', 'int_dedupe__tenants') }} as tenants
        on coalesce(value_counts.tenant_id, '') = coalesce(tenants.tenant_id, '')
),

common_names as (
    select distinct kind, name from {{ contact_dedupe.lookup('common_names') }} as common_names
),

known_first_names as (
    select name from {{ known.nicknames or contact_dedupe.lookup('nicknames') }} as nicknames
    union
    select nickname from {{ known.nicknames or contact_dedupe.lookup('nicknames') }} as nicknames
    union
    select name from common_names where kind = 'first'
),

providers as (
    select distinct canonical_domain from {{ contact_dedupe.lookup('email_domains') }} as domains
)

select
    contacts.contact_key,
    slots.slot,
    contacts.tenant_key,
    contacts.first_name,
    contacts.middle_name,
    contacts.second_middle_name,
    contacts.last_name,
    contacts.last_name_head,
    contacts.last_name_tail,
    contacts.suffix,
    contacts.is_joint_name,
    contacts.birth_date,
    contacts.gender,
    contacts.organization,
    contacts.nationality,
    case when shared_national_id.value is null then contacts.national_id end as national_id,
    emails.email,
    emails.username,
    emails.domain,
    emails.dots_in_mailbox,
    phones.phone,
    addresses.street_number,
    addresses.street,
    addresses.street_name,
    addresses.unit,
    addresses.city,
    addresses.zip,

    known_first_names.name is not null as is_known_first_name,
    (common_first_name.name is not null and common_last_name.name is not null)
    -- Or this list is large enough to hold a namesake by chance.
    or coalesce(
        first_name_counts.current_contacts * last_name_counts.current_contacts
        > tenants.contacts + 1000,
        false
    ) as is_common_name,

    coalesce(emails.is_role_inbox or shared_email.value is not null, false) as is_shared_email,
    -- A toll-free number is seldom one person's.
    coalesce(
        shared_phone.value is not null
        or left(phones.phone, 5) in ('+1800', '+1833', '+1844', '+1855', '+1866', '+1877', '+1888'),
        false
    ) as is_shared_phone,
    shared_address.value is not null as is_shared_address,
    providers.canonical_domain is not null as is_provider_domain,
    coalesce(
        (length(contacts.last_name) > 1 and position(contacts.last_name in emails.username) > 0)
        or (length(contacts.first_name) > 2 and position(contacts.first_name in emails.username) > 0),
        false
    ) as has_name_in_username,
    coalesce(trim(trailing '0123456789' from emails.username) <> emails.username, false) as has_number_in_username,

    -- In bits, how much rarer than typical the value is. The pair and its likely relatives are
    -- left out of the count, and a name known to be common is never taken for rare.
    {% for field, typical_share in counted_fields.items() %}
        cast(least(
            {% if field.endswith('_name') %} case when common_{{ field }}.name is not null then 0 end {% else %} null {% endif %},
            round(10 * {{ contact_dedupe.log2(
                typical_share ~ ' * ' ~ contact_dedupe.as_float('tenants.' ~ field ~ '_total + 100')
                ~ ' / greatest(' ~ field ~ '_counts.contacts - 2.5, 0.4)'
            ) }})
        ) as smallint) as {{ field }}_rarity_tenths {{- ',' if not loop.last }}
    {% endfor %}
from slots
inner join {{ contacts }} as contacts on slots.contact_key = contacts.contact_key
inner join {{ known.tenants or ref('contact_dedupe', 'int_dedupe__tenants') }} as tenants
    on contacts.tenant_key = tenants.tenant_key
{% for name, relation in {'emails': emails, 'phones': phones, 'addresses': addresses}.items() %}
    left join {{ relation }} as {{ name }}
        on slots.contact_key = {{ name }}.contact_key and slots.slot = {{ name }}.position
{% endfor %}
{% for field in counted_fields %}
    left join value_counts as {{ field }}_counts
        on {{ field }}_counts.field = '{{ field }}'
        and {{ field }}_counts.tenant_key = contacts.tenant_key
        and {{ field }}_counts.value = {{ 'addresses' if field in ('zip', 'city') else 'contacts' }}.{{ field }}
{% endfor %}
{% for field, value in {
    'email': 'emails.email',
    'phone': 'phones.phone',
    'address': contact_dedupe.dwelling('addresses'),
    'national_id': 'contacts.national_id',
}.items() %}
    left join {{ known.shared_values or ref('contact_dedupe', 'int_dedupe__shared_values') }} as shared_{{ field }}
        on shared_{{ field }}.field = '{{ field }}'
        and shared_{{ field }}.tenant_key = contacts.tenant_key
        and shared_{{ field }}.value = {{ value }}
{% endfor %}
{% for kind in ['first', 'last'] %}
    left join common_names as common_{{ kind }}_name
        on common_{{ kind }}_name.kind = '{{ kind }}'
        and common_{{ kind }}_name.name = contacts.{{ kind }}_name
{% endfor %}
left join known_first_names on contacts.first_name = known_first_names.name
left join providers on emails.domain = providers.canonical_domain
{% endmacro %}
