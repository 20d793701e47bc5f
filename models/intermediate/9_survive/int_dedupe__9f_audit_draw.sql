{{ config(enabled=contact_dedupe.is_auditing()) }}

{% set rate = contact_dedupe.setting('audit_error_rate') %}
{#
    Each slice is the most pairs whose scores expect this part of the accepted error. A sample can
    hardly pass one with more than half. The smaller ones stand if the scores promise too much.
#}
{% set parts = [0.125, 0.25, 0.5] %}
{# Or the many sure pairs of a slice would carry a few that are likely to be wrong. #}
{% set least_probability = 0.9 %}

with outcomes as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9d_outcomes') }}
    where not is_in_one_group
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3e_audit_members') }}
    where not is_gone
),

audits as (
    select
        audit_id,
        {{ dbt.bool_or("status not in ('withdrawn', 'lapsed')") }} as is_standing,
        {{ dbt.bool_or('answers > 0') }} as was_tried
    from {{ ref('contact_dedupe', 'int_dedupe__3g_audit_slices') }}
    group by audit_id
),

-- Near a conflict there are two people, and a score is least to be trusted.
contested as (
    select components.node as contact_key
    from {{ ref('contact_dedupe', 'int_dedupe__8a_components') }} as components
    where
        components.component in (
            select conflicts.component
            from {{ ref('contact_dedupe', 'int_dedupe__8c_conflicts') }} as conflicts
            union all
            select clashing_values.component
            from {{ ref('contact_dedupe', 'int_dedupe__8b_clashing_values') }} as clashing_values
            where clashing_values.is_too_tangled
        )
),

questions as (
    select
        outcomes.*,
        a.fingerprint as fingerprint_a,
        b.fingerprint as fingerprint_b,
        0 < count(case
            when coalesce(outcomes.veto, outcomes.verdict, outcomes.held_reason) is not null then 1
            when coalesce(contested_a.contact_key, contested_b.contact_key) is not null then 1
            when {{ contact_dedupe.flag_hold('a', 'b') }} is not null then 1
        end) over (
            partition by
                least(outcomes.group_a, outcomes.group_b),
                greatest(outcomes.group_a, outcomes.group_b)
        ) as has_objection
    from outcomes
    inner join contacts as a on outcomes.key_a = a.contact_key
    inner join contacts as b on outcomes.key_b = b.contact_key
    left join contested as contested_a on outcomes.key_a = contested_a.contact_key
    left join contested as contested_b on outcomes.key_b = contested_b.contact_key
),

audited_contacts as (
    {{ contact_dedupe.both_ways('members', ['audit_id']) }}
),

audited_groups as (
    select coalesce(merge_groups.group_key, audited_contacts.contact_key) as group_key
    from audited_contacts
    inner join audits on audited_contacts.audit_id = audits.audit_id
    left join {{ ref('contact_dedupe', 'int_dedupe__8g_merge_groups') }} as merge_groups
        on audited_contacts.contact_key = merge_groups.contact_key
    where audits.is_standing
),

ends as (
    {% for side in ['a', 'b'] %}
        select
            group_{{ side }} as group_key,
            key_a,
            key_b,
            match_weight
        from questions
        where not has_objection and match_probability >= {{ least_probability }}
        {{ 'union all' if loop.first }}
    {% endfor %}
),

-- Each group that no audit holds gives its best pair. These close no circle, so each pair is one
-- merge, and the share of wrong pairs is the share of wrong merges.
preferences as (
    select
        key_a,
        key_b,
        row_number() over (partition by group_key order by match_weight desc, key_a asc, key_b asc)
            as preference
    from ends
    where
        not exists (
            select 1 from audited_groups
            where audited_groups.group_key = ends.group_key
        )
),

chosen as (
    select distinct
        key_a,
        key_b
    from preferences
    where preference = 1
),

-- Pairs of one score stay together, so a slice is all the pairs from some score up.
ranked as (
    select
        questions.*,
        {{ contact_dedupe.rounded(
            'avg(1 - questions.match_probability) over (order by questions.match_weight desc)', 9
        ) }} as expected_error
    from questions
    inner join chosen on questions.key_a = chosen.key_a and questions.key_b = chosen.key_b
),

sizes as (
    select
        parts.part,
        count(*) as pairs,
        lead(count(*)) over (order by parts.part) as next_pairs
    from ranked
    cross join {{ contact_dedupe.row_for_each('part', parts) }} as parts
    where ranked.expected_error <= parts.part * {{ rate }}
    group by parts.part
),

-- A slice must save as many answers as it takes, and be neither the next one nor a sliver of it.
slices as (
    select
        part,
        row_number() over (order by part) as slice
    from sizes
    where pairs >= 2 * {{ contact_dedupe.fewest_answers() }}
        and coalesce(pairs < next_pairs and 4 * pairs >= next_pairs, true)
),

sliced as (
    select
        ranked.key_a,
        ranked.key_b,
        min(slices.slice) as slice
    from ranked
    cross join slices
    where ranked.expected_error <= slices.part * {{ rate }}
    group by ranked.key_a, ranked.key_b
),

tries as (
    select count(distinct members.audit_id) as earlier_tries
    from sliced
    inner join members on sliced.key_a = members.key_a and sliced.key_b = members.key_b
    inner join audits on members.audit_id = audits.audit_id
    where audits.was_tried
),

-- After a restore, a withdrawal may name an audit that is no longer stored.
used_ids as (
    select audit_id from audits
    union all
    select audit_id from {{ ref('contact_dedupe', 'audit_withdrawals') }}
),

next_audit as (
    select coalesce(max(audit_id), 0) + 1 as audit_id from used_ids
)

select
    next_audit.audit_id,
    {{ contact_dedupe.current_build_id() }} as build_id,
    {{ contact_dedupe.weights_version() }} as weights_version,
    cast(tries.earlier_tries as integer) as earlier_tries,
    cast(10 * {{ contact_dedupe.fewest_answers() }} as integer) as sample_size,
    cast(sliced.slice as integer) as slice,
    cast(row_number() over (
        order by
            {{ contact_dedupe.in_byte_order(dbt.hash(contact_dedupe.concat_ws(
                '|', [contact_dedupe.as_text('next_audit.audit_id'),
                'ranked.contact_id_a', 'ranked.contact_id_b']
            ))) }},
            ranked.key_a
    ) as integer) as place,
    ranked.contact_id_a,
    ranked.contact_id_b,
    ranked.tenant_id,
    ranked.rules,
    ranked.match_probability,
    ranked.fingerprint_a,
    ranked.fingerprint_b
from sliced
inner join ranked on sliced.key_a = ranked.key_a and sliced.key_b = ranked.key_b
cross join tries
cross join next_audit
