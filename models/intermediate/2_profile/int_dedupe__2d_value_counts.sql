with contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

addresses as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }}
),

stored_counts as (
    select * from {{ ref('contact_dedupe', 'dedupe_value_counts') }}
    where weights_version = {{ contact_dedupe.counts_version() }}
),

places as (
    select
        contacts.tenant_id,
        addresses.zip,
        addresses.city,
        {{ contact_dedupe.area_code('phones.phone') }} || ' ' || left(addresses.zip, 3) as area_code
    from addresses
    inner join contacts on addresses.contact_key = contacts.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__1c_phones') }} as phones
        on addresses.contact_key = phones.contact_key and phones.position = 0
    where addresses.position = 0
),

all_counts as (
    {% for field in contact_dedupe.counted_fields() | list + ['area_code'] %}
        {% set value =
            contact_dedupe.any_birth_date('contacts') if field == 'birth_date' else field
        %}
        select
            tenant_id,
            '{{ field }}' as field,
            {{ value }} as value,
            count(*) as contacts
        from {{ 'places' if field in ('zip', 'city', 'area_code') else 'contacts' }}
        where {{ value }} is not null
        group by tenant_id, {{ value }}
        union all
    {% endfor %}
    select
        tenant_id,
        'womans_name' as field,
        first_name as value,
        count(case when gender = 'f' then 1 end) as contacts
    from contacts
    where first_name is not null and gender is not null
    group by tenant_id, first_name
    having count(case when gender = 'f' then 1 end) >= 0.8 * count(*)
),

namesakes_at_home as (
    select
        contacts.tenant_id,
        min(coalesce(contacts.suffix, '')) <> max(coalesce(contacts.suffix, ''))
            as suffixes_differ
    from addresses
    inner join contacts on addresses.contact_key = contacts.contact_key
    where addresses.street is not null
        and contacts.first_name is not null and contacts.last_name is not null
    group by
        contacts.tenant_id, contacts.first_name, contacts.last_name,
        {{ contact_dedupe.dwelling('addresses') }}
    having min(contacts.contact_key) < max(contacts.contact_key)
),

name_and_birth_date_counts as (
    select
        tenant_id,
        count(*) as contacts
    from contacts
    where first_name is not null and last_name is not null
        and not {{ contact_dedupe.is_yearless('birth_date') }}
    group by tenant_id, first_name, last_name, birth_date
),

-- A null value stands for the total. Rarer values all count as two, and so are never stored.
current_counts as (
    select * from all_counts
    where contacts >= 3
    union all
    select
        tenant_id,
        field,
        null as value,
        cast(sum(contacts) as bigint) as contacts
    from all_counts
    group by tenant_id, field
    union all
    select
        tenant_id,
        'contact_id' as field,
        null as value,
        count(*) as contacts
    from contacts
    group by tenant_id
    -- Per hundred contacts, how many others have the same name and birth date.
    union all
    select
        tenant_id,
        'repeats' as field,
        null as value,
        cast(
            floor(100.0 * sum(contacts * least(contacts - 1, 20)) / (sum(contacts) + 100))
            as bigint
        ) as contacts
    from name_and_birth_date_counts
    group by tenant_id
    -- Per hundred homes with one name twice, in how many a suffix differs. Two may be chance.
    union all
    select
        tenant_id,
        'generations' as field,
        null as value,
        cast(
            floor(100.0 * greatest(count(case when suffixes_differ then 1 end) - 2, 0) / count(*))
            as bigint
        ) as contacts
    from namesakes_at_home
    group by tenant_id
),

trained_fields as (
    select
        coalesce(tenant_id, '') as tenant_id,
        field
    from stored_counts
    where value is null
),

-- Scores use the counts that were stored at training, so that they do not drift.
both_counts as (
    select
        current_counts.tenant_id,
        current_counts.field,
        current_counts.value,
        case when trained_fields.field is null then current_counts.contacts end as contacts,
        current_counts.contacts as current_contacts,
        trained_fields.field is null as is_new
    from current_counts
    left join trained_fields
        on coalesce(current_counts.tenant_id, '') = trained_fields.tenant_id
            and current_counts.field = trained_fields.field
    union all
    select
        {{ contact_dedupe.in_byte_order('tenant_id') }} as tenant_id,
        field,
        {{ contact_dedupe.in_byte_order('value') }} as value,
        contacts,
        null as current_contacts,
        false as is_new
    from stored_counts
),

combined as (
    select
        tenant_id,
        field,
        value,
        coalesce(max(contacts), 2) as contacts,
        coalesce(max(current_contacts), 0) as current_contacts,
        {{ dbt.bool_or('is_new') }} as is_new
    from both_counts
    group by tenant_id, field, value
)

select * from combined
