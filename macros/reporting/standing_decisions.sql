{#
    The decisions that count now, on the pairs as they were reviewed. Unlike int_dedupe__decisions,
    this keeps the pairs that have since been merged, and needs no build.
#}
{% macro standing_decisions() -%}
    {%- set ids = contact_dedupe.in_byte_order('contact_id_a') ~ ', ' ~ contact_dedupe.in_byte_order('contact_id_b') -%}
    with sequenced as (
        select
            decision, reviewer, decided_at, is_settlement,
            least({{ ids }}) as contact_id_a,
            greatest({{ ids }}) as contact_id_b,
            row_number() over (
                order by decided_at, decision = 'same' desc, {{ contact_dedupe.in_byte_order('decision_id') }}
            ) as sequence_number
        from {{ ref('contact_dedupe', 'review_decisions') }}
    ),

    latest_words as (
        select
            *,
            max(sequence_number) over own_words as latest_number,
            max(case when is_settlement then sequence_number end) over own_words as settled_at,
            max(case when decision = 'withdrawn' then sequence_number else 0 end) over own_words as withdrawn_at
        from sequenced
        window own_words as (partition by contact_id_a, contact_id_b, reviewer)
    ),

    with_settlements as (
        select
            *,
            max(case when settled_at > withdrawn_at then settled_at else 0 end)
                over (partition by contact_id_a, contact_id_b) as superseded_before
        from latest_words
        where sequence_number = latest_number and decision <> 'withdrawn'
    )

    select contact_id_a, contact_id_b, decision, reviewer, decided_at
    from with_settlements
    where sequence_number >= superseded_before
{%- endmacro %}
