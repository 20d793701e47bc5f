with scores as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__scores') }}
),

transparent_scores as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__transparent_scores') }}
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__contacts') }}
),

tested as (
    select
        scores.*,
        a.contact_id as contact_id_a,
        b.contact_id as contact_id_b,
        a.tenant_id,
        transparent_scores.weighted_score,
        transparent_scores.email_name_score,
        {{ contact_dedupe.fired_rules('high', 'scores', 'transparent_scores') }} as high_rules,
        {{ contact_dedupe.fired_rules('medium', 'scores', 'transparent_scores') }} as medium_rules,
        {{ contact_dedupe.veto('scores', 'a', 'b') }} as veto,
        {{ contact_dedupe.has_personal_evidence('scores') }} as has_personal_evidence,
        {{ contact_dedupe.tells_generations_apart('scores') }} as tells_generations_apart
    from scores
    inner join transparent_scores
        on scores.key_a = transparent_scores.key_a and scores.key_b = transparent_scores.key_b
    inner join contacts as a on scores.key_a = a.contact_key
    inner join contacts as b on scores.key_b = b.contact_key
)

select * from tested
where is_of_interest or high_rules is not null or medium_rules is not null
