{{ config(materialized='dedupe_fixed_point', meta={'max_rounds': 500}) }}

{# 2 to this power is about the odds of the default cluster_threshold. #}
{% set decisive_bits = 4 %}

with tangled_contacts as (
    select components.node as contact_key
    from {{ ref('contact_dedupe', 'int_dedupe__components') }} as components
    where
        components.component in (
            select clashing_values.component
            from {{ ref('contact_dedupe', 'int_dedupe__clashing_values') }} as clashing_values
            where clashing_values.is_too_tangled
        )
),

strong_links as (
    select
        links.key_a,
        links.key_b,
        floor(links.match_weight) as strength
    from {{ ref('contact_dedupe', 'int_dedupe__links') }} as links
    left join tangled_contacts on links.key_a = tangled_contacts.contact_key
    where links.joins_clusters and tangled_contacts.contact_key is null
),

conflicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__conflicts') }}
    where blocks_clusters
),

conflicts_both_ways as (
    select
        key_a as contact_key,
        key_b as opponent
    from conflicts
    union all
    select
        key_b as contact_key,
        key_a as opponent
    from conflicts
),

links_both_ways as (
    select
        key_a as contact_key,
        key_b as partner,
        strength
    from strong_links
    union all
    select
        key_b as contact_key,
        key_a as partner,
        strength
    from strong_links
),

-- A contact that fits two people about equally well joins neither.
torn_links as (
    select distinct
        least(links.contact_key, links.partner) as key_a,
        greatest(links.contact_key, links.partner) as key_b
    from conflicts_both_ways as conflicts
    inner join links_both_ways as links on conflicts.contact_key = links.partner
    inner join links_both_ways as rivals
        on conflicts.opponent = rivals.partner and links.contact_key = rivals.contact_key
    where links.strength < rivals.strength + {{ decisive_bits }}
),

links as (
    select strong_links.*
    from strong_links
    left join torn_links
        on strong_links.key_a = torn_links.key_a and strong_links.key_b = torn_links.key_b
    where torn_links.key_a is null
),

clusters as (
    {{ contact_dedupe.join_groups(
        ref('contact_dedupe', 'int_dedupe__merge_groups'), 'links', 'conflicts'
    ) }}
)

select * from clusters
