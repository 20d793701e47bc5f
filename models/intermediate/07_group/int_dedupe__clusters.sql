{{ config(materialized='dedupe_fixed_point', meta={'max_rounds': 500}) }}

with tangled_contacts as (
    select components.node as contact_key
    from {{ ref('contact_dedupe', 'int_dedupe__components') }} as components
    where components.component in (
        select clashing_values.component
        from {{ ref('contact_dedupe', 'int_dedupe__clashing_values') }} as clashing_values
        where clashing_values.is_too_tangled
    )
),

links as (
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

clusters as (
    {{ contact_dedupe.join_groups(
        ref('contact_dedupe', 'int_dedupe__merge_groups'), 'links', 'conflicts'
    ) }}
)

select * from clusters
