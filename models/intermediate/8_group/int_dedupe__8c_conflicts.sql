{% set are_known_names = '(a.is_known_first_name and b.is_known_first_name)' %}
{% set other_levels = "'" ~ contact_dedupe.other_first_names() | join("', '") ~ "'" %}
{# In bits. A name that is not known may be a misspelling, and so takes more. #}
{% set score_parts_them = 'likelihoods.housemate - likelihoods.same_person'
    ~ ' >= case when ' ~ are_known_names ~ ' then 2 else 4 end' %}

with clashing_values as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__8b_clashing_values') }}
    where not is_too_tangled
),

matches as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__7a_matches') }}
),

verdicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__3d_verdicts') }}
),

components as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__8a_components') }}
),

profiles as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2g_profiles') }}
    where slot = 0
),

distinct_values as (
    select distinct
        component,
        field,
        value
    from clashing_values
),

value_clashes as (
    select
        a.component,
        a.field,
        a.value as value_a,
        b.value as value_b,
        -- A cluster can be undone, so it bears what a typo explains.
        case a.field
            when 'birth_date'
                then coalesce({{ contact_dedupe.years_apart('a.value', 'b.value') }}, 0) > 12
                    and (
                        {{ contact_dedupe.edit_distance('a.value', 'b.value') }} > 2
                        or not {{ contact_dedupe.are_whole_dates('a.value', 'b.value') }}
                    )
            when 'national_id' then {{ contact_dedupe.edit_distance('a.value', 'b.value') }} > 2
            {% for field in ['gender'] + contact_dedupe.own_ids() | list %}
                when '{{ field }}' then true
            {% endfor %}
            else not {{ contact_dedupe.is_similar('a.value', 'b.value') }}
        end as is_beyond_a_typo
    from distinct_values as a
    inner join distinct_values as b
        on a.component = b.component and a.field = b.field and a.value < b.value
    where
        case a.field
            {% for field in contact_dedupe.vetoing_fields() %}
                when '{{ field }}' then {{ contact_dedupe.clash(field, 'a.value', 'b.value') }}
            {% endfor %}
        end
),

clashing_pairs as (
    select
        value_clashes.*,
        least(a.contact_key, b.contact_key) as key_a,
        greatest(a.contact_key, b.contact_key) as key_b
    from value_clashes
    inner join clashing_values as a
        on value_clashes.component = a.component
            and value_clashes.field = a.field
            and value_clashes.value_a = a.value
    inner join clashing_values as b
        on value_clashes.component = b.component
            and value_clashes.field = b.field
            and value_clashes.value_b = b.value
),

other_first_names as (
    select
        comparisons.key_a,
        comparisons.key_b,
        comparisons.tenant_key,
        {{ contact_dedupe.pattern() }} as pattern
    from {{ ref('contact_dedupe', 'int_dedupe__5a_comparisons') }} as comparisons
    inner join components as a on comparisons.key_a = a.node
    inner join components as b on comparisons.key_b = b.node
    where {{ contact_dedupe.in_one_group('a.component', 'b.component') }}
        and {{ contact_dedupe.has_level(
            'comparisons', 'first_name', contact_dedupe.other_first_names()
        ) }}
),

likelihoods as (
    {{ contact_dedupe.pattern_likelihoods(ref('contact_dedupe', 'int_dedupe__6c_weights')) }}
),

-- Blocking may not have paired two known names, so one bearer of each meets the others here.
bearers as (
    select
        components.component,
        min(profiles.contact_key) as contact_key
    from components
    inner join profiles on components.node = profiles.contact_key
    where profiles.is_known_first_name
    group by components.component, profiles.first_name
),

-- John and Jane Lee are two people, although a J. Lee fits both.
-- Two known names stop a merge whatever their score.
two_names as (
    select
        pairs.key_a,
        pairs.key_b,
        {{ score_parts_them }} as blocks_clusters
    from other_first_names as pairs
    inner join {{ ref('contact_dedupe', 'int_dedupe__2e_tenants') }} as tenants
        on pairs.tenant_key = tenants.tenant_key
    inner join likelihoods
        on tenants.scope_key = likelihoods.scope_key and pairs.pattern = likelihoods.pattern
    inner join profiles as a on pairs.key_a = a.contact_key
    inner join profiles as b on pairs.key_b = b.contact_key
    where {{ are_known_names }} or {{ score_parts_them }}
    union all
    select
        one.contact_key as key_a,
        another.contact_key as key_b,
        false as blocks_clusters
    from bearers as one
    inner join bearers as another
        on one.component = another.component and one.contact_key < another.contact_key
    inner join profiles as a on one.contact_key = a.contact_key
    inner join profiles as b on another.contact_key = b.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__1e_nicknames') }} as nicknames
        on a.latin_first_name = nicknames.name_a and b.latin_first_name = nicknames.name_b
    where {{ contact_dedupe.compare_first_names() }} in ({{ other_levels }})
),

sames as (
    select * from verdicts
    where verdict = 'same'
),

called_same as (
    select distinct
        ends.contact_key,
        ends.other_key,
        profiles.first_name as other_first_name
    from ({{ contact_dedupe.both_ways('sames') }}) as ends
    inner join profiles on ends.other_key = profiles.contact_key
),

-- Reviewers may still join them: by calling one the same as the other's name, or both the same as
-- one contact.
relatives as (
    select
        pairs.key_a,
        pairs.key_b,
        {{ dbt.bool_or('pairs.blocks_clusters') }} as blocks_clusters
    from two_names as pairs
    inner join profiles as a on pairs.key_a = a.contact_key
    inner join profiles as b on pairs.key_b = b.contact_key
    left join called_same as same_a on pairs.key_a = same_a.contact_key
    left join called_same as same_b on pairs.key_b = same_b.contact_key
    -- B. may well be Robert.
    where not {{ contact_dedupe.is_initial('a.first_name') }}
        and not {{ contact_dedupe.is_initial('b.first_name') }}
    group by pairs.key_a, pairs.key_b
    having count(case
            when same_a.other_first_name = b.first_name then 1
            when same_b.other_first_name = a.first_name then 1
            when same_a.other_key = same_b.other_key then 1
        end) = 0
),

-- A score has weighed its pair's clash already, so a near-certain one excuses those two values
-- in a cluster. Nothing excuses Jr against Sr.
clashes as (
    select
        clashing_pairs.key_a,
        clashing_pairs.key_b,
        'different_' || clashing_pairs.field as reason,
        clashing_pairs.field = 'suffix' or (
            clashing_pairs.is_beyond_a_typo
            and max(coalesce(matches.match_probability, 0)) over (
                partition by
                    clashing_pairs.component,
                    clashing_pairs.field,
                    clashing_pairs.value_a,
                    clashing_pairs.value_b
            ) < {{ [0.99, contact_dedupe.setting('cluster_threshold')] | max }}
        ) as blocks_clusters
    from clashing_pairs
    left join matches
        on clashing_pairs.key_a = matches.key_a and clashing_pairs.key_b = matches.key_b
    union all
    select
        key_a,
        key_b,
        'different_unit' as reason,
        false as blocks_clusters
    from matches
    where {{ contact_dedupe.in_two_units('matches') }}
    union all
    select
        key_a,
        key_b,
        'different_first_name' as reason,
        blocks_clusters
    from relatives
),

conflicts as (
    select
        clashes.key_a,
        clashes.key_b,
        clashes.reason,
        clashes.blocks_clusters,
        false as is_verdict
    from clashes
    left join verdicts on clashes.key_a = verdicts.key_a and clashes.key_b = verdicts.key_b
    where not coalesce(verdicts.overrules_clashes, false)
    union all
    select
        key_a,
        key_b,
        verdict as reason,
        true as blocks_clusters,
        true as is_verdict
    from verdicts
    where {{ contact_dedupe.keeps_apart('verdict') }}
),

within_components as (
    select
        a.component,
        conflicts.key_a,
        conflicts.key_b,
        min({{ contact_dedupe.in_byte_order('conflicts.reason') }}) as reason,
        {{ dbt.bool_or('conflicts.blocks_clusters') }} as blocks_clusters,
        {{ dbt.bool_or('conflicts.is_verdict') }} as is_verdict
    from conflicts
    inner join components as a on conflicts.key_a = a.node
    inner join components as b on conflicts.key_b = b.node
    where {{ contact_dedupe.in_one_group('a.component', 'b.component') }}
    group by a.component, conflicts.key_a, conflicts.key_b
)

select * from within_components
