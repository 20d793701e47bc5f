{# No comparison can tell copies apart, as all else in a profile follows from these. #}
{% set compared = contact_dedupe.profile_values() + [
    'tenant_key', 'is_joint_name', 'has_two_part_first_name', 'dots_in_mailbox', 'invalid_birth_date',
] %}

with profiles as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }}
),

verdicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3d_verdicts') }}
),

-- A contact that a reviewer has ruled on is no longer interchangeable with its copies.
reviewed as (
    select key_a as contact_key from verdicts
    union distinct
    select key_b as contact_key from verdicts
),

-- Vetoes and holds read these, even a date or an id that is too widely shared for a profile.
flagged_profiles as (
    select
        profiles.*,
        contacts.birth_date as held_birth_date,
        contacts.national_id as held_national_id,
        contacts.is_never_merged,
        contacts.opt_outs,
        contacts.has_remark,
        opted_out.contact_key is not null as is_opted_out
    from profiles
    inner join {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }} as contacts
        on profiles.contact_key = contacts.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__2i_opt_outs') }} as opted_out
        on profiles.contact_key = opted_out.contact_key
),

contents as (
    select
        contact_key,
        {{ contact_dedupe.hash_rows(compared + [
            'held_birth_date', 'held_national_id', 'is_never_merged', 'opt_outs', 'has_remark',
            'is_opted_out',
        ]) }} as content
    from flagged_profiles
    where
        not exists (
            select 1 from reviewed
            where reviewed.contact_key = flagged_profiles.contact_key
        )
    group by contact_key
),

representatives as (
    select
        content,
        min(contact_key) as representative_key
    from contents
    group by content
    having count(*) > 1
),

copies as (
    select
        contents.contact_key,
        representatives.representative_key
    from contents
    inner join representatives on contents.content = representatives.content
    where contents.contact_key <> representatives.representative_key
)

select * from copies
