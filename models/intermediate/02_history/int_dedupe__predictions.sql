{% set predictions = contact_dedupe.input_relation('predictions') %}

with contacts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

predictions as (
    {% if predictions is none %}
        select
            '' as contact_id_a,
            '' as contact_id_b,
            0.0 as match_probability
        limit 0
    {% else %}
        select * from {{ predictions }}
    {% endif %}
),

pairs as (
    select
        least(a.contact_key, b.contact_key) as key_a,
        greatest(a.contact_key, b.contact_key) as key_b,
        max({{ contact_dedupe.as_float('predictions.match_probability') }}) as outside_probability
    from predictions
    inner join contacts as a on cast(predictions.contact_id_a as text) = a.contact_id
    inner join contacts as b on cast(predictions.contact_id_b as text) = b.contact_id
    where a.tenant_key = b.tenant_key and a.contact_key <> b.contact_key
    group by 1, 2
)

select * from pairs
where outside_probability >= {{ contact_dedupe.setting('prediction_threshold') }}
