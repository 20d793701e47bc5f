with members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__block_members') }}
    where is_compared
),

candidates as (
    select
        a.contact_key as key_a,
        b.contact_key as key_b
    from members as a
    inner join members as b on a.block = b.block and a.contact_key < b.contact_key
    union
    select
        representative_key as key_a,
        contact_key as key_b
    from {{ ref('contact_dedupe', 'int_dedupe__copies') }}
    union
    select
        key_a,
        key_b
    from {{ ref('contact_dedupe', 'int_dedupe__verdicts') }}
    union
    select
        key_a,
        key_b
    from {{ ref('contact_dedupe', 'int_dedupe__predictions') }}
)

select * from candidates
