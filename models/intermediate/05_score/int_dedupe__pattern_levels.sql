with patterns as (
    select distinct
        scope_key,
        pattern
    from {{ ref('contact_dedupe', 'int_dedupe__patterns') }}
),

levels as (
    {{ contact_dedupe.level_table() }}
),

unpacked as (
    select
        patterns.scope_key,
        patterns.pattern,
        levels.field,
        levels.level
    from patterns
    inner join levels
        on {{ contact_dedupe.level_in('patterns.pattern', 'levels.first_bit') }}
            = levels.level_number
    union all
    select
        scope_key,
        pattern,
        'prior' as field,
        'pairs_per_contact' as level
    from patterns
)

select * from unpacked
