with decisions as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__decisions') }}
),

verdicts as (
    select
        key_a,
        key_b,
        case
            when bool_or(decision in ('same', 'reopened')) and bool_or(decision = 'different')
                then 'disputed'
            when bool_or(decision = 'different') then 'different'
            when bool_or(decision = 'unclear') then 'unclear'
            when bool_or(decision = 'same') then 'same'
            else 'reopened'
        end as verdict,
        -- Only someone who saw these two records as they are can have seen that they clash.
        bool_or(decision = 'same' and is_as_seen) as overrules_clashes
    from decisions
    group by key_a, key_b
)

select * from verdicts
