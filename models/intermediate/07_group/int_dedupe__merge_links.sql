with links as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__links') }}
    where merge_tier is not null
),

contested_links as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contested_links') }}
),

regions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__regions') }}
),

conflicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__conflicts') }}
),

components as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__components') }}
),

suffixed as (
    select contact_key from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
    where suffix is not null
),

tangled_components as (
    select distinct component from {{ ref('contact_dedupe', 'int_dedupe__clashing_values') }}
    where is_too_tangled
),

suffixed_components as (
    select distinct components.component
    from components
    inner join suffixed on components.node = suffixed.contact_key
),

region_links as (
    select
        contested_links.*,
        a.component as region_a,
        b.component as region_b
    from contested_links
    inner join regions as a on contested_links.node_a = a.node
    inner join regions as b on contested_links.node_b = b.node
),

neighbours as (
    select
        region_a as region,
        region_b as neighbour
    from region_links
    union
    select
        region_b as region,
        region_a as neighbour
    from region_links
),

region_conflicts as (
    select distinct
        a.component as region_a,
        b.component as region_b
    from conflicts
    cross join (values (0), (1)) as graphs (graph)
    inner join regions as a on conflicts.key_a * 2 + graphs.graph = a.node
    inner join regions as b on conflicts.key_b * 2 + graphs.graph = b.node
),

-- A region that is linked to both ends of a conflict could belong to either.
dilemmas as (
    select
        a.region,
        a.neighbour as one_neighbour,
        b.neighbour as other_neighbour
    from region_conflicts
    inner join neighbours as a on region_conflicts.region_a = a.neighbour
    inner join neighbours as b on region_conflicts.region_b = b.neighbour and a.region = b.region
    where a.region not in (a.neighbour, b.neighbour)
),

doubts as (
    select
        least(region, one_neighbour) as region_a,
        greatest(region, one_neighbour) as region_b
    from dilemmas
    union
    select
        least(region, other_neighbour) as region_a,
        greatest(region, other_neighbour) as region_b
    from dilemmas
    -- Its own members, too, might be one of each.
    union
    select
        region as region_a,
        region as region_b
    from dilemmas
),

ambiguous_links as (
    select
        region_links.key_a,
        region_links.key_b
    from region_links
    inner join doubts
        on least(region_links.region_a, region_links.region_b) = doubts.region_a
            and greatest(region_links.region_a, region_links.region_b) = doubts.region_b
    where region_links.is_judged_here
        and not (region_links.is_within_a_side and region_links.stands_by_itself)
),

judged as (
    select
        links.key_a,
        links.key_b,
        links.merge_tier,
        case links.merge_tier when 'reviewed' then 30 when 'high' then 20 else 10 end
        + case when links.has_personal_evidence then 1 else 0 end as strength,
        case
            when links.held_reason is not null then links.held_reason
            when tangled_components.component is not null then 'too_many_clashes'
            when ambiguous_links.key_a is not null then 'fits_two_people'
            -- Where a Jr is known, two records without a suffix may be father and son.
            when suffixed_components.component is not null
                and suffixed.contact_key is null
                and links.merge_tier <> 'reviewed'
                and not links.tells_generations_apart
                then 'namesake_with_suffix'
        end as held_reason
    from links
    inner join components on links.key_a = components.node
    left join tangled_components on components.component = tangled_components.component
    left join suffixed_components on components.component = suffixed_components.component
    left join suffixed on links.key_a = suffixed.contact_key
    left join ambiguous_links
        on links.key_a = ambiguous_links.key_a and links.key_b = ambiguous_links.key_b
)

select * from judged
