-- depends_on: {{ ref('contact_dedupe', 'int_dedupe__decision_counts') }}

with latest_words as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__latest_words') }}
    where decision <> 'withdrawn'
),

absorbed as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__absorbed_identities') }}
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

on_survivors as (
    select
        latest_words.*,
        least(a.contact_key, b.contact_key) as key_a,
        greatest(a.contact_key, b.contact_key) as key_b,
        case latest_words.survivor_contact_id
            when latest_words.contact_id_a then a.contact_key
            when latest_words.contact_id_b then b.contact_key
        end as chosen_survivor_key,
        coalesce(absorbed_a.contact_id, absorbed_b.contact_id) is not null as is_inherited,
        {% for side in ['a', 'b'] %}
            {{ contact_dedupe.identity_in('latest_words.fingerprint_' ~ side) }} in (
                {{ contact_dedupe.identity_in(side ~ '.fingerprint') }},
                absorbed_{{ side }}.handed_on_identity
            ) as is_known_{{ side }},
        {% endfor %}
        latest_words.fingerprint_a = a.fingerprint
        and latest_words.fingerprint_b = b.fingerprint as has_same_fingerprints
    from latest_words
    left join absorbed as absorbed_a on latest_words.contact_id_a = absorbed_a.contact_id
    left join absorbed as absorbed_b on latest_words.contact_id_b = absorbed_b.contact_id
    inner join contacts as a
        on coalesce(absorbed_a.survivor_contact_id, latest_words.contact_id_a) = a.contact_id
    inner join contacts as b
        on coalesce(absorbed_b.survivor_contact_id, latest_words.contact_id_b) = b.contact_id
    where a.contact_key <> b.contact_key and a.tenant_key = b.tenant_key
),

checked as (
    select
        *,
        decision = 'same' and not coalesce(is_known_a and is_known_b, false) as is_reopened
    from on_survivors
),

-- A reopened settlement settles nothing, and an inherited one only the pair that its reviewer saw.
with_settlements as (
    select
        *,
        greatest(
            max(case when not is_reopened then settled_at end)
                over (partition by contact_id_a, contact_id_b),
            max(case when not (is_reopened or is_inherited) then settled_at end)
                over (partition by key_a, key_b)
        ) as superseded_before
    from checked
),

standing as (
    select
        decision_id,
        key_a,
        key_b,
        case when is_reopened then 'reopened' else decision end as decision,
        has_same_fingerprints and not is_inherited as is_as_seen,
        chosen_survivor_key,
        row_number() over (
            order by decided_at, {{ contact_dedupe.in_byte_order('decision_id') }}
        ) as sequence_number
    from with_settlements
    where coalesce(decided_at >= superseded_before, true)
)

select * from standing
