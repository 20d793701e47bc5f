with members as (
    select * from {{ ref('contact_dedupe', 'int_dedupe__4c_blocks') }}
    where not is_compared
),

contacts as {{ contact_dedupe.not_materialized() }} (
    select * from {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }}
),

blocks as (
    select
        key_number,
        count(distinct contact_key) as block_size,
        count(*) as profiles,
        min(contact_key) as first_key,
        max(contact_key) as last_key
    from members
    group by key_number, block
),

named as (
    select
        case blocks.key_number
            {% for name in contact_dedupe.blocking_keys() %}
                when {{ loop.index }} then {{ contact_dedupe.text_literal(name) }}
            {% endfor %}
        end as blocking_key,
        first_contacts.tenant_id,
        blocks.block_size,
        case
            when blocks.profiles > {{ contact_dedupe.setting('max_block_size') }} then 'too_large'
            when blocks.key_number in ({{ contact_dedupe.loose_key_numbers() }}) then 'over_budget'
            -- The few that lack what would have narrowed a large block.
            else 'too_large'
        end as reason,
        first_contacts.contact_id as first_contact_id,
        last_contacts.contact_id as last_contact_id
    from blocks
    inner join contacts as first_contacts on blocks.first_key = first_contacts.contact_key
    inner join contacts as last_contacts on blocks.last_key = last_contacts.contact_key
)

select * from named
