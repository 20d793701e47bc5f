{% set counted_fields = contact_dedupe.counted_fields() %}
{% set toll_free = contact_dedupe.any_of(contact_dedupe.word_lists(), 'toll_free') %}

{#
    In tenths of a bit, how much rarer than typical each value is. The pair and its likely relatives
    (2.5 contacts) are left out of the count, and so are the person's further records, of which about
    a third are exact repeats. At least 0.4 is left, and 100 is added to the total to steady a small list.
    A name that is known to be common is never taken for rare.
#}
{% set rarities = {} %}
{% for field, typical_share in counted_fields.items() %}
    {% set tenths = 'round(10 * ' ~ contact_dedupe.log2(
        typical_share ~ ' * ' ~ contact_dedupe.as_float('tenants.' ~ field ~ '_total + 100')
        ~ ' / greatest(coalesce(' ~ field ~ '_counts.contacts, 0) - 2.5 - 3 * tenants.repeats, 0.4)'
    ) ~ ')' %}
    {% if field.endswith('_name') %}
        {% set tenths = 'case when common_' ~ field ~ '.name is null then ' ~ tenths
            ~ ' else least(' ~ tenths ~ ', 0) end' %}
    {% endif %}
    {% do rarities.update({field: 'cast(' ~ tenths ~ ' as smallint)'}) %}
{% endfor %}

with contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

emails as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1b_emails') }}
),

phones as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1c_phones') }}
),

addresses as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }}
),

tenants as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2e_tenants') }}
),

shared_values as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2f_shared_values') }}
),

value_counts as (
    select
        tenants.tenant_key,
        counts.field,
        counts.value,
        counts.contacts,
        counts.current_contacts
    from {{ ref('contact_dedupe', 'int_dedupe__2d_value_counts') }} as counts
    inner join tenants on coalesce(counts.tenant_id, '') = coalesce(tenants.tenant_id, '')
),

common_names as (
    select distinct
        kind,
        name
    from {{ contact_dedupe.lookup('common_names') }} as common_names
),

known_first_names as (
    select name_a as name from {{ ref('contact_dedupe', 'int_dedupe__1e_nicknames') }}
    where is_listed
    union distinct
    select name from common_names
    where kind = 'first'
),

spellings as (
    {{ contact_dedupe.name_spellings('contacts') }}
),

providers as (
    select distinct canonical_domain from {{ contact_dedupe.lookup('email_domains') }} as domains
),

-- The list itself shows which area code goes with which postcodes.
area_codes as (
    select
        tenant_key,
        {{ contact_dedupe.split_part('value', ' ', 1) }} as area_code,
        {{ contact_dedupe.split_part('value', ' ', 2) }} as zip_start,
        row_number() over (
            partition by tenant_key, {{ contact_dedupe.split_part('value', ' ', 1) }}
            order by contacts desc, value asc
        ) = 1 as is_usual_place,
        row_number() over (
            partition by tenant_key, {{ contact_dedupe.split_part('value', ' ', 2) }}
            order by contacts desc, value asc
        ) = 1 as is_usual_code
    from value_counts
    where field = 'area_code' and contacts >= 3 and value is not null
),

further_slots as (
    {% for name in ['emails', 'phones', 'addresses'] %}
        select
            contact_key,
            position as slot
        from {{ name }}
        where position > 0
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

slots as (
    select
        contact_key,
        0 as slot
    from contacts
    union all
    select * from further_slots
)

select
    slots.slot,
    contacts.tenant_key,
    contacts.first_name,
    contacts.middle_name,
    contacts.second_middle_name,
    contacts.last_name,
    contacts.last_name_head,
    contacts.last_name_tail,
    first_names.latin as latin_first_name,
    first_names.spelling_key as first_name_key,
    last_names.spelling_key as last_name_key,
    contacts.has_two_part_first_name,
    contacts.suffix,
    contacts.is_joint_name,
    case when shared_birth_date.value is null then contacts.birth_date end as birth_date,
    contacts.gender,
    contacts.organization,
    contacts.nationality,
    case when shared_national_id.value is null then contacts.national_id end as national_id,
    emails.email,
    emails.username,
    emails.domain,
    emails.dots_in_mailbox,
    phones.phone,
    phones.phone_extension,
    phones.national_phone,
    case when shared_phone.value is null then phones.invalid_phone end as invalid_phone,
    addresses.street_number,
    addresses.street,
    addresses.street_name,
    addresses.unit,
    addresses.city,
    addresses.state,
    addresses.zip,

    {% for column in contact_dedupe.own_ids() %}
        contacts.{{ column }},
    {% endfor %}
    contacts.invalid_birth_date,
    case
        when {{ contact_dedupe.regex_like(
            'emails.username', '[a-z](19[2-9][0-9]|200[0-9]|[3-9][0-9])$'
        ) }}
            then right(emails.username, 2)
    end as year_in_username,
    coalesce({{ contact_dedupe.area_code('phones.phone') }}, usual_codes.area_code) as area_code,
    left(coalesce(addresses.zip, usual_places.zip_start), 2) as region,

    known_first_names.name is not null as is_known_first_name,
    (common_first_name.name is not null and common_last_name.name is not null)
    -- Or this list is large enough to hold a namesake by chance. The 1000 steadies a small one.
    or coalesce(
        first_name_counts.current_contacts * last_name_counts.current_contacts
        > tenants.contacts + 1000,
        false
    ) as is_common_name,
    case when tenants.passes_names_on then coalesce(womans_names.contacts, 0) < 3 end
        as may_be_inherited_name,

    coalesce(emails.is_role_inbox or shared_email.value is not null, false) as is_shared_email,
    -- A toll-free number is seldom one person's.
    coalesce(
        (shared_phone.value is not null and phones.phone is not null)
        or {{ contact_dedupe.regex_like('phones.phone', '^[+](' ~ toll_free ~ ')') }},
        false
    ) as is_shared_phone,
    coalesce(shared_address.value, shared_address_in_city.value) is not null as is_shared_address,
    providers.canonical_domain is not null as is_provider_domain,
    coalesce(
        (
            length(last_names.latin) > 1
            and {{ contact_dedupe.contains('emails.username', 'last_names.latin') }}
        )
        or (
            length(first_names.latin) > 2
            and {{ contact_dedupe.contains('emails.username', 'first_names.latin') }}
        ),
        false
    ) as has_name_in_username,
    coalesce(right(emails.username, 1) between '0' and '9', false)
        as has_number_in_username,

    {% for field in counted_fields %}
        {{ rarities[field] }} as {{ field }}_rarity_tenths,
    {% endfor %}
    contacts.contact_key
from slots
inner join contacts on slots.contact_key = contacts.contact_key
inner join tenants on contacts.tenant_key = tenants.tenant_key
{% for name in ['emails', 'phones', 'addresses'] %}
    left join {{ name }}
        on slots.contact_key = {{ name }}.contact_key and slots.slot = {{ name }}.position
{% endfor %}
{% for field in counted_fields %}
    {% set value = ('addresses.' if field in ('zip', 'city') else 'contacts.') ~ field %}
    left join value_counts as {{ field }}_counts
        on {{ field }}_counts.field = '{{ field }}'
            and contacts.tenant_key = {{ field }}_counts.tenant_key
            and {{ contact_dedupe.any_birth_date('contacts') if field == 'birth_date' else value }}
            = {{ field }}_counts.value
{% endfor %}
{% for field, value in {
    'email': 'emails.email',
    'phone': contact_dedupe.phone_line('phones'),
    'address': contact_dedupe.dwelling('addresses'),
    'address_in_city': contact_dedupe.dwelling('addresses', by_zip=false),
    'birth_date': 'contacts.birth_date',
    'national_id': 'contacts.national_id',
}.items() %}
    left join shared_values as shared_{{ field }}
        on shared_{{ field }}.field = '{{ field }}'
            and contacts.tenant_key = shared_{{ field }}.tenant_key
            and {{ value }} = shared_{{ field }}.value
{% endfor %}
{% for kind in ['first', 'last'] %}
    left join common_names as common_{{ kind }}_name
        on common_{{ kind }}_name.kind = '{{ kind }}'
            and contacts.{{ kind }}_name = common_{{ kind }}_name.name
{% endfor %}
left join value_counts as womans_names
    on womans_names.field = 'womans_name'
        and contacts.tenant_key = womans_names.tenant_key
        and contacts.first_name = womans_names.value
left join spellings as first_names on contacts.first_name = first_names.name
left join spellings as last_names on contacts.last_name = last_names.name
left join known_first_names on first_names.latin = known_first_names.name
left join providers on emails.domain = providers.canonical_domain
left join area_codes as usual_codes
    on usual_codes.is_usual_code
        and contacts.tenant_key = usual_codes.tenant_key
        and left(addresses.zip, 3) = usual_codes.zip_start
left join area_codes as usual_places
    on usual_places.is_usual_place
        and contacts.tenant_key = usual_places.tenant_key
        and {{ contact_dedupe.area_code('phones.phone') }} = usual_places.area_code
