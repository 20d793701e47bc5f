with links as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__links') }}
    where merge_tier is not null
),

conflicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__conflicts') }}
),

components as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__components') }}
),

opponents as (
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

-- Contacts are on one side when they conflict with the same others. Side 0 conflicts with no one.
sides as (
    select
        contact_key,
        {{ contact_dedupe.hash_rows(['opponent']) }} as side
    from opponents
    group by contact_key
),

contested as (
    select
        links.*,
        coalesce(a.side, 0) = coalesce(b.side, 0) as is_within_a_side
    from links
    inner join components on links.key_a = components.node
    left join sides as a on links.key_a = a.contact_key
    left join sides as b on links.key_b = b.contact_key
    where components.component in (select conflicts.component from conflicts)
),

-- Only other decisions can cast doubt on a reviewer's, so those links form a second graph too.
in_graphs as (
    select
        *,
        0 as graph,
        merge_tier <> 'reviewed' as is_judged_here
    from contested
    union all
    select
        *,
        1 as graph,
        true as is_judged_here
    from contested
    where merge_tier = 'reviewed'
)

select
    key_a,
    key_b,
    key_a * 2 + graph as node_a,
    key_b * 2 + graph as node_b,
    is_judged_here,
    is_within_a_side,
    has_personal_evidence and graph = 0 as stands_by_itself
from in_graphs
