with sized_members as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__whole_blocks') }}
),

members_to_narrow as (
    select * from sized_members
    where not is_compared and can_narrow
),

narrow_blocks as (
    {{ contact_dedupe.size_blocks('members_to_narrow', 'narrow_block') }}
),

placed as (
    select
        contact_key,
        key_number,
        block,
        is_compared
    from sized_members
    where is_compared or not can_narrow
    union all
    select
        members_to_narrow.contact_key,
        members_to_narrow.key_number,
        narrow_blocks.block,
        narrow_blocks.is_compared
    from members_to_narrow
    inner join narrow_blocks on members_to_narrow.narrow_block = narrow_blocks.block
)

select * from placed
