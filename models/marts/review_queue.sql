{{ config(indexes=contact_dedupe.indexes_on(['review_rank'])) }}

with questions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__questions') }}
),

outcomes as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__outcomes') }}
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

queue as (
    select
        cast(row_number() over (
            order by
                questions.status in ('open', 'reopened') desc,
                questions.best_match_weight desc nulls first,
                questions.key_a asc,
                questions.key_b asc
        ) as integer) as review_rank,
        a.contact_id as contact_id_a,
        b.contact_id as contact_id_b,
        a.tenant_id,
        questions.status,
        questions.reason,
        outcomes.rules,
        outcomes.match_probability,
        a.fingerprint as fingerprint_a,
        b.fingerprint as fingerprint_b
    from questions
    inner join contacts as a on questions.key_a = a.contact_key
    inner join contacts as b on questions.key_b = b.contact_key
    left join outcomes on questions.key_a = outcomes.key_a and questions.key_b = outcomes.key_b
)

select * from queue
