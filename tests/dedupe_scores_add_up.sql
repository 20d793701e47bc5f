-- Each part is rounded to six places.
{% set tolerance = 0.0001 %}

with gaps as (
    select
        contact_id_a,
        contact_id_b,
        match_weight - prior_weight
        {% for field in contact_dedupe.levels() %}
            - {{ field }}_weight
        {% endfor %}
            as weight_gap,
        match_probability - 1 / (1 + {{ contact_dedupe.exp2('-match_weight') }}) as probability_gap
    from {{ ref('contact_dedupe', 'match_scores') }}
),

judged as (
    select
        case
            when weight_gap is null or abs(weight_gap) > {{ tolerance }} then 'parts_do_not_add_up'
            when probability_gap is null or abs(probability_gap) > {{ tolerance }}
                then 'probability_is_not_the_weight'
        end as fault,
        contact_id_a,
        contact_id_b
    from gaps
)

select * from judged
where fault is not null
