{# The blocks of two or more among `members`, and whether each is small enough to compare. #}
{% macro size_blocks(members, block) %}
    {% set loose_key_numbers = [] %}
    {% for key in contact_dedupe.blocking_keys().values() %}
        {% if key.is_loose %} {% do loose_key_numbers.append(loop.index) %} {% endif %}
    {% endfor %}
    with sizes as (
        select
            key_number,
            {{ block }} as block,
            count(*) as block_size
        from {{ members }}
        group by key_number, {{ block }}
        having count(*) > 1
    ),

    budget as (
        select
            greatest(
                {{ contact_dedupe.setting('min_loose_pairs') }},
                {{ contact_dedupe.setting('loose_pairs_per_contact') }} * sum(contacts)
            ) as pairs
        from {{ ref('contact_dedupe', 'int_dedupe__tenants') }}
    ),

    costs as (
        select
            key_number,
            block_size,
            sum(count(*) * block_size * (block_size - 1) / 2)
                over (partition by key_number order by block_size) as pairs_so_far
        from sizes
        group by key_number, block_size
    )

    select
        sizes.block,
        sizes.block_size <= {{ contact_dedupe.setting('max_block_size') }} and (
            sizes.key_number not in ({{ (loose_key_numbers or [0]) | join(', ') }})
            or costs.pairs_so_far <= (select budget.pairs from budget)
        ) as is_compared
    from sizes
    inner join costs on sizes.key_number = costs.key_number and sizes.block_size = costs.block_size
{% endmacro %}
