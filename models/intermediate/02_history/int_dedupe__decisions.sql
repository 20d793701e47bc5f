-- depends_on: {{ ref('contact_dedupe', 'int_dedupe__decision_counts') }}

with decisions as (
    select * from {{ ref('contact_dedupe', 'review_decisions') }}
),

absorptions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__absorptions') }}
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

people as {{ contact_dedupe.not_materialized() }} (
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
        sequence_number = max(sequence_number) over own_words as is_latest,
        max(case when is_settlement then sequence_number end) over own_words as settled_at,
        max(case when decision = 'withdrawn' then sequence_number else 0 end) over own_words
            as withdrawn_at
    from sequenced
    window own_words as (partition by first_id, second_id, reviewer)
),

on_survivors as (
    select
        latest_words.decision_id,
        latest_words.decision,
        latest_words.first_id,
        latest_words.second_id,
        -- A settlement outlasts its reviewer's later words, unless one of them withdraws it.
        case
            when latest_words.settled_at > latest_words.withdrawn_at then latest_words.settled_at
            else 0
        end as settled_at,
        latest_words.sequence_number,
        least(a.contact_key, b.contact_key) as key_a,
        greatest(a.contact_key, b.contact_key) as key_b,
        case latest_words.survivor_contact_id
            when latest_words.contact_id_a then a.contact_key
            when latest_words.contact_id_b then b.contact_key
        end as chosen_survivor_key,
        coalesce(absorbed_a.contact_id, absorbed_b.contact_id) is not null as is_inherited,
        latest_words.decision = 'same' and (
            (
                absorbed_a.contact_id is null
                and latest_words.fingerprint_a <> {{ contact_dedupe.fingerprint('person_a') }}
            ) or (
                absorbed_b.contact_id is null
                and latest_words.fingerprint_b <> {{ contact_dedupe.fingerprint('person_b') }}
            )
        ) as is_reopened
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

-- A reopened settlement settles nothing, and an inherited one only the pair that its reviewer saw.
with_settlements as (
    select
        *,
        greatest(
            max(case when is_reopened then 0 else settled_at end)
                over (partition by first_id, second_id),
            max(case when is_reopened or is_inherited then 0 else settled_at end)
                over (partition by key_a, key_b)
        ) as superseded_before
    from on_survivors
),

standing as (
    select
        decision_id,
        key_a,
        key_b,
        case when is_reopened then 'reopened' else decision end as decision,
        is_inherited,
        chosen_survivor_key,
        sequence_number
    from with_settlements
    where sequence_number >= superseded_before
)

select * from standing
