{{ config(pre_hook="{{ contact_dedupe.check_own_columns() }}") }}

{% set words = contact_dedupe.word_lists() %}
{% set columns = contact_dedupe.own_columns(words) | rejectattr('rule', 'eq', 'ignore') | list %}
{% set input = contact_dedupe.input_relation('contacts') %}
{% set listed = columns | selectattr('rule', 'eq', 'list') | list %}

-- The linter loses its place in loops that have nothing to go through.
-- noqa: disable=layout.indent
with own_values as (
    select
        {{ contact_dedupe.id_beside_own_columns() }} as contact_id
        {% for column in columns %}
            , nullif({{ column.text }}, '') as text_{{ loop.index }}
            {% if column.is_typed %}
                , {{ column.sql }} as value_{{ loop.index }}
            {% elif column.rule == 'sum' %}
                , {{ contact_dedupe.has_decimal_comma(column.text) }} as has_decimal_comma_{{ loop.index }}
            {% endif %}
        {% endfor %}
    {% if input is not none %} from {{ input }} {% endif %}
),

-- A row that was merged away counts for its survivor while the input still lists it.
rows_of_people as (
    select
        own_values.*,
        id_map.cluster_id,
        contacts.contact_key,
        {{ contact_dedupe.changed_at('contacts') }} as changed_at,
        opt_outs.contact_key is not null as has_opted_out
    from own_values
    inner join {{ ref('contact_dedupe', 'contact_id_map') }} as id_map
        on own_values.contact_id = id_map.contact_id
    inner join {{ ref('contact_dedupe', 'stg_dedupe__contacts') }} as contacts
        on own_values.contact_id = contacts.contact_id
    left join {{ ref('contact_dedupe', 'int_dedupe__2i_opt_outs') }} as opt_outs
        on contacts.contact_key = opt_outs.contact_key
),

several as (
    select cluster_id from rows_of_people
    group by cluster_id
    having count(*) > 1
),

amounts as (
    select
        rows_of_people.*,
        {% for column in columns %}
            {% if column.rule == 'sum' and not column.is_typed %}
                {{ contact_dedupe.parse_amount('text_' ~ loop.index, 'has_decimal_comma_' ~ loop.index) }}
                    as value_{{ loop.index }},
            {% endif %}
        {% endfor %}
        several.cluster_id is not null as is_one_of_several
    from rows_of_people
    left join several on rows_of_people.cluster_id = several.cluster_id
),

-- The rules that choose one value keep it as it was typed. This marks the row that has it.
marked as (
    select amounts.*
        {% for column in columns %}
            {% if column.rule not in ('sum', 'list') %}
                , {{ contact_dedupe.is_kept_by_rule(column, loop.index, words) }} as keeps_{{ loop.index }}
            {% endif %}
        {% endfor %}
    from amounts
    where amounts.is_one_of_several
),

{% if listed %}
    -- An input may have hundreds of columns, so those that are listed go through the steps as one.
    cells as (
        select
            marked.cluster_id,
            numbers.number,
            case numbers.number
                {% for column in columns %}
                    {% if column.rule == 'list' %}
                        when {{ loop.index }} then marked.text_{{ loop.index }}
                    {% endif %}
                {% endfor %}
            end as cell
        from marked
        cross join {{ contact_dedupe.row_for_each('number', range(1, columns | length + 1)) }}
            as numbers
    ),

    repeats as (
        select
            *,
            row_number() over (partition by cluster_id, number, cell order by cell) as repeat_number
        from cells
        where cell is not null
    ),

    -- A word shows once, and so does an identifier, but an amount as often as it occurs.
    lists as (
        select
            cluster_id,
            number,
            {{ contact_dedupe.join_in_order('cell', ' | ', 'cell') }} as list
        from repeats
        where repeat_number = 1 or (
            {{ contact_dedupe.regex_like('cell', '[0-9]') }}
            {% for column in columns %}
                {{ 'and number <> ' ~ loop.index if column.is_identifier }}
            {% endfor %}
        )
        group by cluster_id, number
    ),

    lists_by_person as (
        select
            {% for column in columns %}
                max(case when number = {{ loop.index }} then list end) as list_{{ loop.index }},
            {% endfor %}
            cluster_id as listed_cluster_id
        from lists
        group by cluster_id
    ),
{% endif %}

golden_columns as (
    {% for is_pooled in [true, false] %}
        select
            cluster_id,
            {{ dbt.bool_or('has_opted_out') if is_pooled else 'has_opted_out' }} as is_opted_out
            {% for column in columns %}
                {% set is_value = column.rule == 'sum' or (column.is_typed and column.rule != 'list') %}
                {% set value = ('value_' if is_value else 'text_') ~ loop.index %}
                {% set kept = 'case when keeps_' ~ loop.index ~ ' then ' ~ value ~ ' end' %}
                {% set is_taken = column.name | lower in ('cluster_id', 'is_opted_out') %}
                , {{ value if not is_pooled
                    else 'sum(' ~ value ~ ')' if column.rule == 'sum'
                    else 'max(list_' ~ loop.index ~ ')' if column.rule == 'list'
                    else 'max(' ~ kept ~ ')'
                }} as {{ adapter.quote('own_' ~ column.name) if is_taken else column.sql }}
            {% endfor %}
        {% if is_pooled %}
            from marked
            {{ 'left join lists_by_person on cluster_id = listed_cluster_id' if listed }}
            group by cluster_id
            union all
        {% else %}
            from amounts
            where not is_one_of_several
        {% endif %}
    {% endfor %}
)

select * from golden_columns
