{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

{#
    What `explain` tells of two contacts. The outcome is read from the build's tables. The score and
    the rules come from `scored`, as the build keeps those of the likely pairs only.
#}
{% set longest_path = 50 %}
{% set most_clashes = 5 %}
{% set review_threshold = contact_dedupe.setting('review_threshold') %}
{% set cluster_threshold = contact_dedupe.setting('cluster_threshold') %}

with recursive pair as materialized (
    select
        a.contact_id as id_a,
        b.contact_id as id_b,
        a.contact_key as first_key,
        b.contact_key as second_key,
        least(a.contact_key, b.contact_key) as key_a,
        greatest(a.contact_key, b.contact_key) as key_b,
        least(a.group_key, b.group_key) as group_a,
        greatest(a.group_key, b.group_key) as group_b,
        concat(a.contact_id, ' (', a.name, ') and ', b.contact_id, ' (', b.name, ')') as title,
        concat_ws(' and ', coalesce(a.tenant_id, 'none'), coalesce(b.tenant_id, 'none')) as tenants,
        a.is_never_merged or b.is_never_merged as is_never_merged,
        case
            when a.contact_key = b.contact_key then 'one_contact'
            when a.tenant_key <> b.tenant_key then 'two_tenants'
            when a.group_key = b.group_key then 'one_group'
            when a.cluster_key = b.cluster_key then 'one_cluster'
            else 'apart'
        end as standing
    from named as a
    inner join named as b on a.side < b.side
),

holds as (
    select * from {{ ref('contact_dedupe', 'dedupe_hold_reasons') }}
),

{% for name, model in {
    'block_keys': ref('contact_dedupe', 'int_dedupe__4a_block_keys'),
    'copies': ref('contact_dedupe', 'int_dedupe__4b_copies'),
    'blocks': ref('contact_dedupe', 'int_dedupe__4c_blocks'),
}.items() %}
    {{ name }} as materialized (
        select * from {{ model }}
        where contact_key in (select named.contact_key from named)
    ),
{% endfor %}

key_names (key_number, key_name) as (
    values
    {% for name in contact_dedupe.blocking_keys() %}
        ({{ loop.index }}, {{ contact_dedupe.text_literal(name) }}){{ ',' if not loop.last }}
    {% endfor %}
),

{% for name, relation in {'agreeing': 'block_keys', 'meeting': 'blocks'}.items() %}
    {{ name }} as (
        select distinct a.key_number
        from {{ relation }} as a
        inner join {{ relation }} as b on a.block = b.block and a.contact_key < b.contact_key
        {{ 'where a.is_compared' if relation == 'blocks' }}
    ),
{% endfor %}

shared_keys as materialized (
    select
        meeting.key_number is not null as is_met,
        {{ contact_dedupe.join_in_order('key_name', ', ', 'key_names.key_number') }} as list
    from key_names
    inner join agreeing on key_names.key_number = agreeing.key_number
    left join meeting on key_names.key_number = meeting.key_number
    group by 1
),

members as materialized (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9a_members') }}
    where cluster_key in (select named.cluster_key from named)
),

nearby as materialized (
    select contact_key from members
    union distinct
    select contact_key from named
),

conflicts as materialized (
    select
        key_a,
        key_b,
        case
            when is_verdict then {{ contact_dedupe.verdict_as_reason('reason') }}
            else reason
        end as reason
    from {{ ref('contact_dedupe', 'int_dedupe__8c_conflicts') }}
    where key_a in (select nearby.contact_key from nearby)
        or key_b in (select nearby.contact_key from nearby)
    union distinct
    select
        key_a,
        key_b,
        {{ contact_dedupe.verdict_as_reason('verdict') }} as reason
    from group_links
    where {{ contact_dedupe.keeps_apart('verdict') }}
        and key_a in (select nearby.contact_key from nearby)
        and key_b in (select nearby.contact_key from nearby)
),

ids as materialized (
    select
        contact_key,
        contact_id
    from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }}
    where contact_key in (
            select nearby.contact_key from nearby
            union all
            select conflicts.key_a from conflicts
            union all
            select conflicts.key_b from conflicts
            union all
            select copies.representative_key from copies
        )
),

-- The queue asks one question of two merge groups, which may be about another of their pairs.
questions as materialized (
    select queue.*
    from pair
    inner join group_links
        on pair.group_a = least(group_links.group_a, group_links.group_b)
            and pair.group_b = greatest(group_links.group_a, group_links.group_b)
    inner join {{ ref('contact_dedupe', 'review_queue') }} as queue
        on group_links.contact_id_a = queue.contact_id_a
            and group_links.contact_id_b = queue.contact_id_b
),

candidates as materialized (
    select * from {{ ref('contact_dedupe', 'int_dedupe__4e_candidates') }}
    where key_a = (select pair.key_a from pair) and key_b = (select pair.key_b from pair)
),

facts as materialized (
    select
        pair.*,
        scored.high_rules,
        scored.medium_rules,
        scored.match_probability,
        {{ contact_dedupe.in_decimals('scored.match_probability') }} as score,
        cast(scored.match_score as json) as match_score,
        {{ contact_dedupe.hold_in_words('holds', 'scored.veto') }} as veto,
        kept.verdict,
        kept.held_because,
        kept.joins_clusters,
        kept.outside_probability,
        coalesce({{ contact_dedupe.keeps_apart('kept.verdict') }}, false) as is_parted,
        pair.standing in ('one_cluster', 'apart') as could_merge,
        coalesce(scored.high_rules, scored.medium_rules) is not null as fits_a_rule,
        met.list as met_by,
        missed.list as missed_by,
        (select count(*) from candidates) > 0 as was_compared,
        (select count(*) from copies) > 0 as has_copy,
        pair.key_a in (select copies.representative_key from copies) as are_copies,
        (
            select min(ids.contact_id) from members
            inner join ids on members.merge_survivor_key = ids.contact_key
            where members.contact_key in (select named.contact_key from named)
        ) as survivor
    from pair
    left join scored on pair.key_a = scored.key_a
    left join shared_keys as met on met.is_met
    left join shared_keys as missed on not missed.is_met
    left join holds on scored.veto = holds.reason
    left join group_links as kept on pair.key_a = kept.key_a and pair.key_b = kept.key_b
),

-- The shortest path: each contact's distance from the second, then a walk from the first.
links as (
    select group_links.*
    from group_links
    cross join pair
    where (pair.standing = 'one_cluster' and group_links.link is not null)
        or (pair.standing = 'one_group' and group_links.merge_tier is not null)
),

steps as materialized (
    {{ contact_dedupe.both_ways('links', ['link']) }}
),

reached (contact_key, distance) as (
    select
        second_key,
        0 as distance
    from pair
    union distinct
    select
        steps.other_key,
        reached.distance + 1 as distance
    from reached
    inner join steps on reached.contact_key = steps.contact_key
    where reached.distance < least({{ longest_path }}, (select count(*) from members))
),

distances as materialized (
    select
        contact_key,
        min(distance) as distance
    from reached
    group by contact_key
),

onward as materialized (
    select
        steps.contact_key,
        min(steps.other_key) as other_key
    from steps
    inner join distances as here on steps.contact_key = here.contact_key
    inner join distances as there on steps.other_key = there.contact_key
    where there.distance < here.distance
    group by steps.contact_key
),

walk (contact_key, other_key, place) as (
    select
        onward.contact_key,
        onward.other_key,
        1 as place
    from onward
    inner join pair on onward.contact_key = pair.first_key
    union all
    select
        onward.contact_key,
        onward.other_key,
        walk.place + 1 as place
    from walk
    inner join onward on walk.other_key = onward.contact_key
),

-- Each condition of a rule that merges, and whether the pair meets it.
conditions (rule_name, need, is_met) as (
    select
        '' as rule_name,
        '' as need,
        true as is_met
    {% for name, rule in contact_dedupe.rules(['high']).items() %}
        {% for condition, value in rule.items() if condition != 'tier' and value is not none %}
            {% set choices = contact_dedupe.as_list(value) | join(' or ') %}
            {% set need = {
                'shares': 'they shared their ' ~ choices,
                'is_bare': ('neither' if value else 'one') ~ ' had more than a name and a place',
                'flagged_by': 'their ' ~ choices ~ ' passed its threshold',
            }.get(condition, 'their ' ~ condition ~ ' compared as ' ~ choices) %}
            {% set alone = {'tier': rule.tier, condition: value} %}
            union all
            select
                {{ contact_dedupe.text_literal(name) }} as rule_name,
                {{ contact_dedupe.text_literal(need | replace('_', ' ')) }} as need,
                {{ contact_dedupe.rule_fires(alone, 'scored', 'scored') }} as is_met
            from scored
        {% endfor %}
    {% endfor %}
),

said as (
    select
        case facts.standing
            when 'one_contact' then 'They are one contact.'
            when 'two_tenants'
                then 'Not joined: their tenants differ (' || facts.tenants || ').'
            when 'one_group' then 'One person: they merge, and ' || facts.survivor || ' survives.'
            when 'one_cluster'
                then 'Likely one person: they share a row of the clean list, but do not merge.'
            else 'Not joined: they neither merge nor share a row of the clean list.'
        end as outcome,
        case
            when facts.standing in ('one_contact', 'one_group') then null
            when not facts.was_compared then 'They were never compared.'
            when facts.held_because is not null
                then 'They are held back, as ' || facts.held_because || '.'
            when facts.medium_rules is not null
                then 'They score ' || facts.score || ', and fit only rules that need a review.'
            else 'They score ' || facts.score || ', and fit no rule.'
        end as cause,
        case
            when facts.could_merge and not exists (select 1 from questions)
                then 'The review queue does not ask about them.'
        end as not_asked,
        case
            when facts.score is null then null
            when facts.met_by is not null then 'Yes, by the blocking keys ' || facts.met_by || '.'
            when not facts.was_compared and facts.missed_by is not null then 'No.'
            when not facts.was_compared then 'No. They agree on no blocking key that is in use.'
            when facts.verdict is not null then 'Yes, as a reviewer has decided on them.'
            when facts.outside_probability is not null then 'Yes, as your predictions pair them.'
            when facts.are_copies then 'Yes, as one is an exact copy of the other.'
            else 'Yes, as one is the first of a block that is too large to compare in full.'
        end as compared,
        case
            when facts.met_by is null and not facts.has_copy
                then 'They agree on ' || facts.missed_by || ', but so do too many other contacts.'
        end as crowded,
        case facts.match_score ->> 'rival'
            when 'stranger' then 'The weights are bits for one person, against two strangers.'
            when 'housemate'
                then 'The weights are bits for one person, against two who share a home.'
        end as rival,
        case
            when facts.score is not null and not facts.was_compared
                then 'The build did not work this out. It is what they would score.'
        end as supposed,
        case
            when facts.score is not null and not facts.fits_a_rule then 'They fit no rule.'
        end as no_rule,
        'Rules that merge: ' || facts.high_rules as high_rules,
        'Rules that ask for a review: ' || facts.medium_rules as medium_rules,
        case
            when facts.score is not null then coalesce('Veto: ' || facts.veto || '.', 'No veto.')
        end as veto,
        'The last build took the decisions as: ' || facts.verdict || '.' as verdict,
        case
            when facts.standing in ('one_group', 'one_cluster') and not exists (select 1 from walk)
                then 'A chain of more than {{ longest_path }} links.'
        end as long_chain,
        case
            when facts.standing = 'one_contact' then null
            when facts.standing = 'two_tenants' then 'Only giving both the same tenant_id.'
            when facts.standing = 'one_group'
                then 'A "different" in review keeps them apart, until the CRM has merged them.'
            when facts.is_never_merged then 'Nothing merges them while one is in never_merge.'
            when facts.is_parted
                then 'They stay apart until the decision is changed, withdrawn or settled.'
            when facts.verdict = 'same'
                then 'The "same" did not apply. The review page asks again, or shows its blocker.'
            else 'A "same" in review merges them, unless others in their groups must stay apart.'
        end as by_review,
        case
            when facts.standing = 'one_cluster' then 'A "different" gives each its own row.'
        end as by_parting,
        case
            when facts.could_merge and facts.veto is not null
                then 'No rule merges them while the veto holds. Correct any value that is wrong.'
        end as by_correcting,
        case
            when not facts.could_merge or facts.was_compared or facts.has_copy then null
            when facts.fits_a_rule or facts.match_probability >= {{ review_threshold }}
                then 'They would be found if compared. See blocking_keys and max_block_size.'
        end as by_blocking,
        case
            when facts.standing <> 'apart' or facts.is_parted then null
            when facts.joins_clusters
                then 'Their score would give them one row, but for a clash in or near their groups.'
            when facts.match_probability < {{ cluster_threshold }}
                then
                    'A pair shares a row from {{ cluster_threshold }} (cluster_threshold), '
                    || 'and is reviewed from {{ review_threshold }} (review_threshold).'
        end as by_scoring
    from facts
),

-- The section and place of each sentence.
outline (section, place, name) as (
    values
    (1, 3, 'outcome'), (1, 4, 'cause'), (1, 5, 'not_asked'),
    (2, 1, 'compared'), (2, 2, 'crowded'),
    (3, 1000, 'rival'), (3, 1001, 'supposed'),
    (4, 1, 'no_rule'), (4, 2, 'high_rules'), (4, 3, 'medium_rules'), (4, 4, 'veto'),
    (5, 1, 'verdict'),
    (6, 1, 'long_chain'),
    (8, 1, 'by_review'), (8, 2, 'by_parting'), (8, 3, 'by_correcting'), (8, 4, 'by_blocking'),
    (8, 5, 'by_scoring')
),

sentences (section, place, sentence) as (
    select
        outline.section,
        outline.place,
        to_json(said) ->> outline.name as sentence  -- noqa: RF02
    from said
    cross join outline
    union all
    select
        1 as section,
        side as place,
        found_id || ' was merged into ' || contact_id || ', which stands for it here.' as sentence
    from named
    where found_id <> contact_id
    union all
    select
        1 as section,
        5 as place,
        concat(
            'The review queue has ', contact_id_a, ' and ', contact_id_b,
            ' at rank ', review_rank, ' (', status, ').'
        ) as sentence
    from questions
    union all
    select
        2 as section,
        1000 as place,
        concat(
            own.contact_id, ' is an exact copy of ', original.contact_id,
            ', which is compared with others in its place.'
        ) as sentence
    from copies
    inner join ids as own on copies.contact_key = own.contact_key
    inner join ids as original on copies.representative_key = original.contact_key
    where exists (select 1 from scored)
    union all
    select
        8 as section,
        6 as place,
        'The rule ' || rule_name || ' would fit if ' || min(need) || '.' as sentence
    from conditions
    where not is_met
        and (select facts.could_merge and facts.high_rules is null from facts)
    group by rule_name
    having count(*) = 1
),

weights as (
    select
        priors.field,
        priors.description,
        cast(facts.match_score ->> (priors.field || '_weight') as double precision) as bits
    from facts
    inner join {{ ref('contact_dedupe', 'dedupe_prior_weights') }} as priors
        on priors.level = (facts.match_score ->> (priors.field || '_level'))
),

weighed as (
    select
        row_number() over (order by bits desc, field asc) as place,
        replace(field, '_', ' ') as label,
        bits,
        description
    from weights
    union all
    select
        998 as place,
        'prior' as label,
        cast(match_score ->> 'prior_weight' as double precision) as bits,
        'the odds before any field is compared' as description
    from facts
    union all
    select
        999 as place,
        'total' as label,
        cast(match_score ->> 'match_weight' as double precision) as bits,
        'a score of ' || score as description
    from facts
),

clashes as (
    select
        row_number() over (order by conflicts.key_a, conflicts.key_b) as place,
        count(*) over () as total,
        a.contact_id || ' and ' || b.contact_id as label,
        {{ contact_dedupe.hold_in_words('holds', 'conflicts.reason') }} as detail
    from conflicts
    inner join ids as a on conflicts.key_a = a.contact_key
    inner join ids as b on conflicts.key_b = b.contact_key
    left join holds on conflicts.reason = holds.reason
    where (select facts.could_merge from facts)
),

all_rows (section, place, label, detail, remark) as (
    select
        *,
        null as detail,
        null as remark
    from sentences
    where sentence is not null
    union all
    select
        3 as section,
        place,
        label,
        lpad(
            case when bits > 0 then '+' else '' end || {{ contact_dedupe.in_decimals('bits', 2) }},
            7, ' '
        ) as detail,
        description
    from weighed
    where bits is not null
    union all
    select
        5 as section,
        0 as place,
        left(cast(decisions.decided_at as text), 16) || ' UTC' as label,
        decisions.reviewer || ' said "' || decisions.decision || '"' as detail,
        concat_ws(
            '; ',
            case when decisions.is_inherited then 'under an earlier id' end,
            case when decisions.is_lapsed then 'a record has changed since' end,
            case
                when decisions.decided_at > {{ contact_dedupe.run_start() }}
                    then 'counts from the next build'
            end
        ) as remark
    from {{ ref('contact_dedupe', 'service_dedupe__decisions') }} as decisions
    where decisions.contact_id_a in (select named.contact_id from named)
        and decisions.contact_id_b in (select named.contact_id from named)
    union all
    select
        6 as section,
        walk.place,
        a.contact_id || ' and ' || b.contact_id as label,
        steps.link,
        null as remark
    from walk
    inner join steps on walk.contact_key = steps.contact_key and walk.other_key = steps.other_key
    inner join ids as a on walk.contact_key = a.contact_key
    inner join ids as b on walk.other_key = b.contact_key
    union all
    select
        7 as section,
        place,
        case
            when place <= {{ most_clashes }} then label
            else concat('and ', total - {{ most_clashes }}, ' more')
        end as label,
        case when place <= {{ most_clashes }} then detail end as detail,
        null as remark
    from clashes
    where place <= {{ most_clashes + 1 }}
)

select
    all_rows.section,
    case all_rows.section
        when 1 then pair.title
        when 2 then 'Were they compared?'
        when 3 then 'The score'
        when 4 then 'Rules and vetoes'
        when 5 then 'Decisions'
        when 6 then 'What joins them'
        when 7 then 'Who must stay apart'
        when 8 then 'What would change it'
    end as title,
    all_rows.place,
    all_rows.label,
    all_rows.detail,
    all_rows.remark
from all_rows
cross join pair
