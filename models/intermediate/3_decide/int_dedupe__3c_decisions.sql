with stored as (
    select * from {{ ref('contact_dedupe', 'review_decisions') }}
),

latest as (
    select * from {{ ref('contact_dedupe', 'service_dedupe__latest_decisions') }}
),

records as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3b_judged_records') }}
),

-- A decision holds on its ids while they stand for the records that were judged. After that a
-- "same" is `reopened`. The others are `outdated`, and keep the two apart until someone has looked.
on_their_ids as (
    select
        latest.decision_id,
        latest.contact_id_a,
        latest.contact_id_b,
        latest.decided_at,
        latest.settled_at,
        least(a.holder_key, b.holder_key) as key_a,
        greatest(a.holder_key, b.holder_key) as key_b,
        case
            when latest.decision = 'same'
                then case
                        when a.is_recognised and b.is_recognised
                            and coalesce(a.moved_to_key, b.moved_to_key) is null
                            then 'same'
                        else 'reopened'
                    end
            {% for side in ['a', 'b'] %}
                when not {{ side }}.is_inherited
                    and ({{ side }}.moved_to_key is not null or not {{ side }}.may_be_the_record)
                    then 'outdated'
            {% endfor %}
            else latest.decision
        end as decision,
        case latest.survivor_contact_id
            when latest.contact_id_a then a.holder_key
            when latest.contact_id_b then b.holder_key
        end as chosen_survivor_key,
        a.is_inherited or b.is_inherited as is_inherited,
        a.has_same_objections and b.has_same_objections as has_same_objections
    from latest
    inner join records as a
        on latest.decision_id = a.decision_id and latest.contact_id_a = a.contact_id
    inner join records as b
        on latest.decision_id = b.decision_id and latest.contact_id_b = b.contact_id
    where a.holder_key <> b.holder_key and a.tenant_key = b.tenant_key
        -- Where both records plainly stand elsewhere, these are other people.
        and (
            a.moved_to_key is null or b.moved_to_key is null
            or (a.may_be_the_record and b.may_be_the_record)
        )
),

-- A decision's subject is its two records, whatever their ids.
fingerprinted as (
    select
        stored.*,
        case
            when a.fingerprint < b.fingerprint then a.fingerprint || b.fingerprint
            else b.fingerprint || a.fingerprint
        end as own_subject
    from stored
    left join records as a
        on stored.decision_id = a.decision_id and stored.contact_id_a = a.contact_id
    left join records as b
        on stored.decision_id = b.decision_id and stored.contact_id_b = b.contact_id
),

-- A withdrawal is about the records of the decision that it takes back.
with_subjects as (
    select
        *,
        coalesce(own_subject, lag(own_subject) over (
            partition by
                least(contact_id_a, contact_id_b), greatest(contact_id_a, contact_id_b), reviewer
            order by decided_at, decision = 'withdrawn'
        )) as subject
    from fingerprinted
),

with_withdrawals as (
    select
        *,
        max(case when decision = 'withdrawn' then decided_at end) over (
            partition by
                least(contact_id_a, contact_id_b), greatest(contact_id_a, contact_id_b),
                reviewer, subject
        ) as withdrawn_at
    from with_subjects
    where subject is not null
),

-- The rules of service_dedupe__latest_decisions, for two records whatever their ids were.
rulings as (
    select
        *,
        decided_at = max(decided_at) over (partition by subject, reviewer)
        and coalesce(
            decided_at >= max(case when is_settlement then decided_at end)
                over (partition by subject),
            true
        ) as is_standing
    from with_withdrawals
    where coalesce(decided_at > withdrawn_at, true)
),

-- What keeps two records apart follows them to other ids, and outlasts a later decision about
-- other people under the old ones. A "same" does not follow: asking again costs less than a wrong
-- merge.
following_their_records as (
    select
        rulings.decision_id,
        rulings.decided_at,
        coalesce(a.moved_to_key, a.holder_key) as one_key,
        coalesce(b.moved_to_key, b.holder_key) as other_key,
        case when a.is_unchanged and b.is_unchanged then rulings.decision else 'outdated' end
            as decision
    from rulings
    inner join records as a
        on rulings.decision_id = a.decision_id and rulings.contact_id_a = a.contact_id
    inner join records as b
        on rulings.decision_id = b.decision_id and rulings.contact_id_b = b.contact_id
    left join latest on rulings.decision_id = latest.decision_id
    where rulings.is_standing and rulings.decision <> 'same'
        and (a.moved_to_key is not null or a.may_be_the_record)
        and (b.moved_to_key is not null or b.may_be_the_record)
        and (
            coalesce(a.moved_to_key, b.moved_to_key) is not null
            or (latest.decision_id is null and a.is_unchanged and b.is_unchanged)
        )
),

placed as (
    select * from on_their_ids
    union all
    select
        decision_id,
        null as contact_id_a,
        null as contact_id_b,
        decided_at,
        null as settled_at,
        least(one_key, other_key) as key_a,
        greatest(one_key, other_key) as key_b,
        decision,
        null as chosen_survivor_key,
        true as is_inherited,
        false as has_same_objections
    from following_their_records
    where one_key <> other_key
),

-- A lapsed settlement settles nothing, and an inherited one only the pair that its reviewer saw.
with_settlements as (
    select
        *,
        max(case when decision not in ('reopened', 'outdated') then settled_at end)
            over (partition by contact_id_a, contact_id_b) as settled_as_seen_at,
        max(case
            when decision not in ('reopened', 'outdated') and not is_inherited then settled_at
        end)
            over (partition by key_a, key_b) as settled_on_survivors_at,
        -- Two records that have swapped ids are one pair both ways.
        row_number() over (partition by decision_id, key_a, key_b order by contact_id_a nulls first)
            as pair_rank
    from placed
),

standing as (
    select
        decision_id,
        key_a,
        key_b,
        decision,
        has_same_objections and not is_inherited as is_as_seen,
        chosen_survivor_key,
        row_number() over (
            order by decided_at, {{ contact_dedupe.in_byte_order('decision_id') }}, key_a, key_b
        ) as sequence_number
    from with_settlements
    where pair_rank = 1
        and coalesce(decided_at >= settled_as_seen_at, true)
        and coalesce(decided_at >= settled_on_survivors_at, true)
)

select * from standing
