with absorptions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__absorptions') }}
),

staged as (
    select * from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__people') }}
),

contacts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

logged as (
    select
        duplicate_contact_id,
        min({{ contact_dedupe.identity_in('duplicate_fingerprint') }}) as duplicate_identity,
        min({{ contact_dedupe.identity_in('survivor_fingerprint') }}) as survivor_identity
    from {{ ref('contact_dedupe', 'merge_log') }}
    where status = 'merged'
    group by duplicate_contact_id
),

-- A merge that was made elsewhere logs no fingerprints, but the source may still list the record.
identities as (
    select
        absorptions.contact_id,
        absorptions.survivor_contact_id,
        case
            when logged.survivor_identity = {{ contact_dedupe.identity_in('heirs.fingerprint') }}
                then logged.duplicate_identity
            when logged.survivor_identity is null
                and people.first_name = heirs.first_name
                and people.last_name = heirs.last_name
                then {{ contact_dedupe.identity_digest('people') }}
        end as handed_on_identity
    from absorptions
    left join contacts as heirs on absorptions.survivor_contact_id = heirs.contact_id
    left join logged on absorptions.contact_id = logged.duplicate_contact_id
    left join staged on absorptions.contact_id = staged.contact_id
    left join people on staged.contact_key = people.contact_key
)

select * from identities
