{{ config(
    pre_hook="{{ contact_dedupe.check_input_columns('contacts') }}",
    post_hook="{{ contact_dedupe.check_contacts(this) }}"
) }}

with contacts as (
    {{ contact_dedupe.read_input('contacts') }}
    {{ contact_dedupe.compute_once() }}
),

typed as (
    select
        cast(row_number() over (order by contact_id) as integer) as contact_key,
        contact_id,
        native_contact_id,
        tenant_id,
        source,
        first_name,
        middle_name,
        last_name,
        suffix,
        full_name,
        email,
        phone,
        birth_date,
        gender,
        address1,
        address2,
        city,
        state,
        zip,
        country,
        organization,
        nationality,
        national_id,
        {{ contact_dedupe.parse_number('keep_priority') }} as keep_priority,
        {{ contact_dedupe.parse_timestamp('created_at') }} as created_at,
        {{ contact_dedupe.parse_timestamp('updated_at') }} as updated_at
    from contacts
)

select * from typed
