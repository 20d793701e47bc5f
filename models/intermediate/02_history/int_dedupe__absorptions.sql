{{ config(
    materialized='dedupe_fixed_point',
    meta={'max_rounds': 32, 'if_unsettled': 'Look for logged merges that form a circle.'}
) }}

with past_merges as (
    select
        duplicate_contact_id,
        survivor_contact_id
    from {{ ref('contact_dedupe', 'merge_log') }}
    where status = 'merged'
    {% if contact_dedupe.setting('everyaction') %}
        union all
        select
            duplicate_contact_id,
            survivor_contact_id
        from {{ ref('contact_dedupe', 'stg_dedupe__everyaction_deduped') }}
    {% endif %}
),

previous_round as (
    {% call contact_dedupe.first_round() %}
        select
            duplicate_contact_id as contact_id,
            min({{ contact_dedupe.in_byte_order('survivor_contact_id') }}) as survivor_contact_id
        from past_merges
        group by duplicate_contact_id
    {% endcall %}
),

-- A survivor that was itself merged away hands on to its own survivor.
followed as (
    select
        previous_round.contact_id,
        coalesce(onward.survivor_contact_id, previous_round.survivor_contact_id)
            as survivor_contact_id,
        onward.contact_id is null as is_settled
    from previous_round
    left join previous_round as onward on previous_round.survivor_contact_id = onward.contact_id
)

select * from followed
