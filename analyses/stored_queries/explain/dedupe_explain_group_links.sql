{{ config(enabled=contact_dedupe.engine_has('transactions')) }}

{# The build's pairs that touch a cluster of `named`. Those that join have a `link`. #}
with members as materialized (
    select contact_key from {{ ref('contact_dedupe', 'int_dedupe__9a_members') }}
    where cluster_key in (select named.cluster_key from named)
    union distinct
    select contact_key from named
),

outcomes as materialized (
    select * from {{ ref('contact_dedupe', 'int_dedupe__9d_outcomes') }}
    where key_a in (select members.contact_key from members)
        or key_b in (select members.contact_key from members)
),

cluster_links as materialized (
    select * from {{ ref('contact_dedupe', 'int_dedupe__7b_links') }}
    where joins_clusters and key_a in (select members.contact_key from members)
),

worded as (
    select
        outcomes.*,
        cluster_links.key_a is not null as joins_clusters,
        {{ contact_dedupe.in_decimals('outcomes.match_probability') }} as score,
        {{ contact_dedupe.hold_in_words('holds', 'outcomes.held_reason') }} as held_because
    from outcomes
    left join cluster_links
        on outcomes.key_a = cluster_links.key_a and outcomes.key_b = cluster_links.key_b
    left join {{ ref('contact_dedupe', 'dedupe_hold_reasons') }} as holds
        on holds.reason = case
                when {{ contact_dedupe.keeps_apart('outcomes.verdict') }}
                    then {{ contact_dedupe.verdict_as_reason('outcomes.verdict') }}
                else outcomes.held_reason
            end
)

select
    *,
    case
        when merge_tier = 'high' then 'merge by the rule ' || rules
        when merge_tier = 'reviewed' then 'merge, as a reviewer said "same"'
        when merge_tier = 'audited' then concat('merge, as audit ', audit_id, ' approved it')
        when merge_tier is not null then 'merge, as ' || score || ' reaches merge_threshold'
        when is_in_one_cluster and joins_clusters then 'are likely one person, at ' || score
    end as link
from worded
