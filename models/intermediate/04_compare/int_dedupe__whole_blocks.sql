with profiles as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__profiles') }}
),

copies as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__copies') }}
),

representatives as {{ contact_dedupe.not_materialized() }} (
    select * from profiles
    where
        not exists (
            select 1 from copies
            where copies.contact_key = profiles.contact_key
        )
),

members as (
    {{ contact_dedupe.blocks_of('representatives') }}
),

blocks as (
    {{ contact_dedupe.size_blocks('members', 'block') }}
),

sized_members as (
    select
        members.*,
        blocks.is_compared
    from members
    inner join blocks on members.block = blocks.block
)

select * from sized_members
