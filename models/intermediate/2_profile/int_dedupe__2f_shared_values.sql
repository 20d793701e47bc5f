{{ config(pre_hook="{{ contact_dedupe.install_edit_distance() }}") }}

{% set max_people = contact_dedupe.setting('max_people_per_value') %}

with contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

-- In a long list, or one of newborns, many share each birth date. A form's default stands out: it
-- has more holders than the rest of its month.
birth_dates as (
    select
        tenant_key,
        birth_date,
        2 * count(*) > sum(count(*)) over (partition by tenant_key, left(birth_date, 7))
            as stands_out
    from contacts
    where length(birth_date) = 10
    group by tenant_key, birth_date
),

held_values as (
    select
        contact_key,
        'email' as field,
        email as value
    from {{ ref('contact_dedupe', 'int_dedupe__1b_emails') }}
    union all
    select
        contact_key,
        'phone' as field,
        {{ contact_dedupe.phone_line('phones') }} as value
    from {{ ref('contact_dedupe', 'int_dedupe__1c_phones') }} as phones
    -- Whoever has an extension holds its switchboard's number too.
    union all
    select
        contact_key,
        'phone' as field,
        phone as value
    from {{ ref('contact_dedupe', 'int_dedupe__1c_phones') }}
    where phone is not null and phone_extension is not null
    union all
    select
        addresses.contact_key,
        'address' as field,
        {{ contact_dedupe.dwelling('addresses') }} as value
    from {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }} as addresses
    where addresses.street is not null
    -- Those who leave off the ZIP live in the same crowd.
    union all
    select
        addresses.contact_key,
        'address_in_city' as field,
        {{ contact_dedupe.dwelling('addresses', by_zip=false) }} as value
    from {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }} as addresses
    where addresses.street is not null and addresses.city is not null
    union all
    select
        contacts.contact_key,
        'birth_date' as field,
        contacts.birth_date as value
    from contacts
    inner join birth_dates
        on contacts.tenant_key = birth_dates.tenant_key
            and contacts.birth_date = birth_dates.birth_date
    -- A first of January merges no one anyway, and may still tell the year.
    where birth_dates.stands_out
        and not {{ contact_dedupe.is_first_of_january('contacts.birth_date') }}
    union all
    select
        contact_key,
        'national_id' as field,
        national_id as value
    from contacts
    where national_id is not null
),

-- Counting people is dear, so it waits until the rows alone are too many.
frequent_values as (
    select {{ contact_dedupe.hash_values(['value']) }} as value_hash
    from held_values
    group by 1
    having count(*) > {{ max_people }}
),

names as (
    select
        contacts.tenant_key,
        held_values.field,
        held_values.value,
        coalesce(contacts.first_name, '') as first_name,
        coalesce(contacts.last_name, '') as last_name,
        count(*) as contacts
    from held_values
    inner join frequent_values
        on {{ contact_dedupe.hash_values(['held_values.value']) }} = frequent_values.value_hash
    inner join contacts on held_values.contact_key = contacts.contact_key
    group by 1, 2, 3, 4, 5
),

{% set by_frequency =
    'partition by tenant_key, field, value order by contacts desc, last_name, first_name' %}
with_usual_names as (
    select
        *,
        {% for name in ['first_name', 'last_name'] %}
            first_value({{ name }}) over ({{ by_frequency }}) as usual_{{ name }},
        {% endfor %}
        row_number() over ({{ by_frequency }}) as name_rank
    from names
),

-- Misspellings of the name that holds a value most often are no further people.
shared_values as (
    select
        tenant_key,
        field,
        value,
        cast(sum(contacts) as bigint) as contacts,
        count(case
            when name_rank = 1 then 1
            when not {{ contact_dedupe.is_similar('first_name', 'usual_first_name') }} then 1
            when not {{ contact_dedupe.is_similar('last_name', 'usual_last_name') }} then 1
        end) as people
    from with_usual_names
    group by tenant_key, field, value
)

select * from shared_values
where people > {{ max_people }}
