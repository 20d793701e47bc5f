{% set cluster_threshold = contact_dedupe.setting('cluster_threshold') %}
{% set merge_threshold = contact_dedupe.setting('merge_threshold') %}

with matches as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__7a_matches') }}
),

verdicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3d_verdicts') }}
),

flags as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
    where is_never_merged or opt_outs is not null or has_remark
),

audited as (
    {% if contact_dedupe.is_auditing() %}
        select
            members.key_a,
            members.key_b,
            min(members.audit_id) as audit_id
        from {{ ref('contact_dedupe', 'int_dedupe__3e_audit_members') }} as members
        inner join {{ ref('contact_dedupe', 'int_dedupe__3h_passed_slices') }} as slices
            on members.audit_id = slices.audit_id and members.slice = slices.slice
        where members.is_covered
        group by members.key_a, members.key_b
    {% else %}
        select
            0 as key_a,
            0 as key_b,
            cast(null as integer) as audit_id
    {% endif %}
),

-- A twin resembles all of a person's records alike, so there a second link shows nothing.
likely as (
    select matches.* from matches
    where matches.match_probability >= {{ cluster_threshold }}
        or (
            matches.match_probability >= 0.5
            and (
                matches.against_stranger < matches.against_housemate
                or not {{ contact_dedupe.has_level(
                    'matches', 'first_name', contact_dedupe.other_first_names()
                ) }}
            )
        )
),

likely_both_ways as (
    {{ contact_dedupe.both_ways('likely', ['match_probability']) }}
),

doubtful as (
    select
        contact_key,
        other_key,
        match_probability / (1.000001 - match_probability) as odds
    from likely_both_ways
    where match_probability < {{ cluster_threshold }}
),

-- A contact that is likely to be each of a person's several records is likelier still to be them.
supported as (
    select distinct  -- noqa: AM01
        least(doubtful.contact_key, doubtful.other_key) as key_a,
        greatest(doubtful.contact_key, doubtful.other_key) as key_b
    from doubtful
    inner join doubtful as further on doubtful.contact_key = further.contact_key
    inner join likely_both_ways as sure
        on doubtful.other_key = sure.contact_key and further.other_key = sure.other_key
    where sure.match_probability >= {{ cluster_threshold }}
    group by doubtful.contact_key, doubtful.other_key, doubtful.odds
    having 1 - 1 / (1 + doubtful.odds + sum(further.odds)) >= {{ cluster_threshold }}
),

with_support as (
    select
        matches.*,
        audited.audit_id,
        supported.key_a is not null as is_supported
    from matches
    left join audited on matches.key_a = audited.key_a and matches.key_b = audited.key_b
    left join supported on matches.key_a = supported.key_a and matches.key_b = supported.key_b
),

links as (
    select
        key_a,
        key_b,
        case
            when verdict = 'same' then 'reviewed'
            when {{ contact_dedupe.keeps_apart('verdict') }} or veto is not null then null
            when high_rules is not null then 'high'
            {% if merge_threshold is not none %}
                when match_probability >= {{ merge_threshold }} then 'scored'
            {% endif %}
            when audit_id is not null then 'audited'
        end as merge_tier,
        audit_id,
        match_probability >= {{ cluster_threshold }} or is_supported as joins_clusters,
        -- A vetoed match joins nothing, but shows that a namesake is near. So may a parent's, and
        -- that of Tom Hale Jr with Thomas Hale.
        high_rules is not null
        or (medium_rules is not null and coalesce(
            inherited_name = 'plausible' or (first_name = 'nickname' and suffix = 'one_sided'),
            false
        )) as may_show_a_namesake,
        has_personal_evidence,
        tells_generations_apart,
        match_weight
    from with_support
),

-- A flag holds a link but does not remove it, as it still shows that a record fits two people.
flagged as (
    select
        links.*,
        {{ contact_dedupe.flag_hold('a', 'b', 'verdicts.overrules_clashes') }} as held_reason
    from links
    left join flags as a on links.key_a = a.contact_key
    left join flags as b on links.key_b = b.contact_key
    left join verdicts on links.key_a = verdicts.key_a and links.key_b = verdicts.key_b
    where links.merge_tier is not null or links.joins_clusters or links.may_show_a_namesake
)

select * from flagged
