{% set merge_threshold = contact_dedupe.setting('merge_threshold') %}

with matches as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__matches') }}
),

links as (
    select
        key_a,
        key_b,
        case
            when verdict = 'same' then 'reviewed'
            when verdict in ('different', 'unclear', 'disputed') or veto is not null then null
            when high_rules is not null then 'high'
            {% if merge_threshold is not none %}
                when match_probability >= {{ merge_threshold }} then 'scored'
            {% endif %}
        end as merge_tier,
        match_probability >= {{ contact_dedupe.setting('cluster_threshold') }} as joins_clusters,
        -- A vetoed match joins nothing, but shows that a namesake is near.
        high_rules is not null as is_namesake,
        has_personal_evidence,
        veto,
        match_weight
    from matches
)

select * from links
where merge_tier is not null or joins_clusters or is_namesake
