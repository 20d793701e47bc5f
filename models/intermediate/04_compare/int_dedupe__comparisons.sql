{{ config(pre_hook="{{ contact_dedupe.install_edit_distance() }}") }}

{% set candidates = ref('contact_dedupe', 'int_dedupe__candidates') %}
{% set profiles = ref('contact_dedupe', 'int_dedupe__profiles') %}

-- Given all the profiles, DuckDB would scan those, not the pairs, and a short table on one core.
with profiles_a as (
    select profiles.* from {{ profiles }} as profiles
    where profiles.contact_key in (select pairs.key_a from {{ candidates }} as pairs)
),

profiles_b as (
    select profiles.* from {{ profiles }} as profiles
    where profiles.contact_key in (select pairs.key_b from {{ candidates }} as pairs)
),

comparisons as (
    {{ contact_dedupe.compare_pairs(
        candidates, 'profiles_a', 'profiles_b', has_further_slots=contact_dedupe.has_further_inputs()
    ) }}
)

select * from comparisons
