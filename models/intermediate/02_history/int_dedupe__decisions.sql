with decisions as (
    select * from {{ ref('contact_dedupe', 'review_decisions') }}
),

absorptions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__absorptions') }}
),

contacts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

people as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__people') }}
),

-- Of two words at one instant, the more cautious counts.
sequenced as (
    select
        *,
        least(contact_id_a, contact_id_b) as first_id,
        greatest(contact_id_a, contact_id_b) as second_id,
        row_number() over (
            order by
                decided_at asc,
                decision = 'same' desc,
                {{ contact_dedupe.in_byte_order('decision_id') }} asc
        ) as sequence_number
    from decisions
),

latest_words as (
    select
        *,
        row_number() over (
            partition by first_id, second_id, reviewer order by sequence_number desc
        ) = 1 as is_latest
    from sequenced
),

on_survivors as (
    select
        latest_words.decision_id,
        latest_words.decision,
        latest_words.is_settlement,
        latest_words.sequence_number,
        least(a.contact_key, b.contact_key) as key_a,
        greatest(a.contact_key, b.contact_key) as key_b,
        case latest_words.survivor_contact_id
            when latest_words.contact_id_a then a.contact_key
            when latest_words.contact_id_b then b.contact_key
        end as chosen_survivor_key,
        coalesce(absorbed_a.contact_id, absorbed_b.contact_id) is not null as is_inherited,
        (
            absorbed_a.contact_id is null
            and latest_words.fingerprint_a <> {{ contact_dedupe.fingerprint('person_a') }}
        ) or (
            absorbed_b.contact_id is null
            and latest_words.fingerprint_b <> {{ contact_dedupe.fingerprint('person_b') }}
        ) as has_changed
    from latest_words
    left join absorptions as absorbed_a on latest_words.contact_id_a = absorbed_a.contact_id
    left join absorptions as absorbed_b on latest_words.contact_id_b = absorbed_b.contact_id
    inner join contacts as a
        on coalesce(absorbed_a.survivor_contact_id, latest_words.contact_id_a) = a.contact_id
    inner join contacts as b
        on coalesce(absorbed_b.survivor_contact_id, latest_words.contact_id_b) = b.contact_id
    inner join people as person_a on a.contact_key = person_a.contact_key
    inner join people as person_b on b.contact_key = person_b.contact_key
    where latest_words.is_latest
        and latest_words.decision <> 'withdrawn'
        and a.contact_key <> b.contact_key
        and a.tenant_key = b.tenant_key
),

with_settlements as (
    select
        *,
        max(case when is_settlement then sequence_number else 0 end)
            over (partition by key_a, key_b) as settled_at
    from on_survivors
),

standing as (
    select
        decision_id,
        key_a,
        key_b,
        case when decision = 'same' and has_changed then 'reopened' else decision end as decision,
        is_inherited,
        chosen_survivor_key,
        sequence_number
    from with_settlements
    where sequence_number >= settled_at
)

select * from standing
