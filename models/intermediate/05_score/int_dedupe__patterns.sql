with comparisons as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__comparisons') }}
),

tenants as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__tenants') }}
),

verdicts as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__verdicts') }}
    where verdict in ('same', 'different')
),

patterns as (
    select
        tenants.scope_key,
        {{ contact_dedupe.pattern() }} as pattern,
        floor({{ contact_dedupe.stranger_bits('comparisons', 'tenants') }} + 0.5001)
            as stranger_bits,
        verdicts.verdict,
        {{ contact_dedupe.has_level('comparisons', 'first_name', 'different') }}
        and {{ contact_dedupe.has_level('comparisons', 'last_name', 'different') }}
            as has_different_names,
        count(*) as pairs
    from comparisons
    inner join tenants on comparisons.tenant_key = tenants.tenant_key
    left join verdicts on comparisons.key_a = verdicts.key_a and comparisons.key_b = verdicts.key_b
    group by 1, 2, 3, 4, 5
)

select * from patterns
