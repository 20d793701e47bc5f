with outcomes as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__outcomes') }}
    -- No answer could merge these, and medium_confidence_matches shows them as held.
    where not is_in_one_group
        and not coalesce(held_reason = 'never_merge' and tier = 'medium', false)
),

conflicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__conflicts') }}
),

components as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__components') }}
),

merge_groups as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__merge_groups') }}
),

refused_decisions as (
    select
        outcomes.group_a,
        outcomes.group_b,
        components.component
    from outcomes
    inner join components on outcomes.key_a = components.node
    where outcomes.verdict = 'same'
),

-- Where a clash stands in the way of a reviewer's "same", that clash is what needs an answer.
blocking_clashes as (
    select
        conflicts.key_a,
        conflicts.key_b,
        a.group_key as group_a,
        b.group_key as group_b,
        conflicts.reason
    from conflicts
    inner join merge_groups as a on conflicts.key_a = a.contact_key
    inner join merge_groups as b on conflicts.key_b = b.contact_key
    where not conflicts.is_verdict
        and conflicts.component in (select refused_decisions.component from refused_decisions)
),

possible_questions as (
    select
        key_a,
        key_b,
        least(group_a, group_b) as group_a,
        greatest(group_a, group_b) as group_b,
        case
            when verdict = 'same' and held_reason = 'different_opt_outs' then 'reopened'
            when verdict = 'same' then 'contradicted'
            else coalesce(verdict, 'open')
        end as status,
        coalesce(
            held_reason,
            rules,
            case
                when verdict is not null then 'reviewed_as_' || verdict
                when match_probability >= {{ contact_dedupe.setting('review_threshold') }}
                    then 'plausible_score'
                else 'outside_prediction'
            end
        ) as reason,
        case verdict when 'unclear' then 1 when 'disputed' then 1 when 'same' then 3 else 4 end
            as urgency,
        match_weight
    from outcomes
    where tier = 'medium'
        or verdict is not null
        or (
            veto is distinct from 'different_suffix'
            and (
                match_probability >= {{ contact_dedupe.setting('review_threshold') }}
                or outside_probability is not null
            )
        )
    union all
    select
        key_a,
        key_b,
        least(group_a, group_b) as group_a,
        greatest(group_a, group_b) as group_b,
        'open' as status,
        reason,
        2 as urgency,
        null as match_weight
    from blocking_clashes
),

-- One answer settles two whole groups, and a "different" has settled them already.
ranked as (
    select
        *,
        bool_or(status = 'different') over (partition by group_a, group_b) as is_answered,
        max(match_weight) over (partition by group_a, group_b) as best_match_weight,
        row_number() over (
            partition by group_a, group_b
            order by urgency asc, match_weight desc nulls last, key_a asc, key_b asc
        ) as question_rank
    from possible_questions
)

select
    key_a,
    key_b,
    status,
    reason,
    best_match_weight
from ranked
where question_rank = 1 and not is_answered
