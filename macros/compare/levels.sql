{#
    How far two values of a field can agree, best first. Inside the pipeline a level is its
    position here. The seed dedupe_prior_weights describes each one.
#}
{% macro levels() %}
    {{ return({
        'first_name': ['exact', 'nickname', 'swapped', 'initial', 'lookalike', 'typo', 'middle_name', 'crossed', 'similar', 'different'],
        'middle_name': ['exact', 'initial', 'different'],
        'last_name': ['exact', 'initial', 'part', 'typo', 'similar', 'different'],
        'suffix': ['exact', 'one_sided', 'different'],
        'email': ['exact', 'exact_from_name', 'alias_from_name', 'domain_slip', 'username', 'numbered_name', 'username_from_name', 'shared', 'typo', 'typo_from_name', 'different'],
        'phone': ['exact', 'shared', 'typo', 'different'],
        'birth_date': ['exact', 'partial', 'swapped', 'typo', 'similar', 'near', 'different'],
        'address': ['exact', 'unit_missing', 'zip_unconfirmed', 'shared', 'different_unit', 'similar', 'same_street', 'same_zip', 'same_city', 'different'],
        'area': ['same_zip', 'zip_typo', 'same_city', 'city_typo', 'different'],
        'gender': ['exact', 'different'],
        'organization': ['exact', 'similar', 'different'],
        'nationality': ['exact', 'different'],
        'national_id': ['exact', 'typo', 'different'],
    }) }}
{% endmacro %}


{# {field: {level: number}}, to write `level.phone.exact` in SQL. #}
{% macro level_numbers() %}
    {% set numbers = {} %}
    {% for field, names in contact_dedupe.levels().items() %}
        {% do numbers.update({field: dict(zip(names, range(1, names | length + 1)))}) %}
    {% endfor %}
    {{ return(numbers) }}
{% endmacro %}


{# A relation of every field and level, with the bit at which the field stands in a pattern. #}
{% macro level_table() %}
    select * from (
        values
        {% for field, names in contact_dedupe.levels().items() %}
            {% set bit = 4 * loop.index0 %}
            {% for name in names %} ('{{ field }}', '{{ name }}', {{ loop.index }}, {{ bit }}){{ ',' if not loop.last }} {% endfor %}
            {{- ',' if not loop.last }}
        {% endfor %}
    ) as levels (field, level, level_number, first_bit)
{% endmacro %}


{# All of a pair's levels as one number, four bits each. Few patterns occur, however many pairs. #}
{% macro pattern() -%}
    {% for field in contact_dedupe.levels() %}
        cast(coalesce({{ field }}, 0) as bigint) * {{ 16 ** loop.index0 }} {{ '+' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The level in a pattern of the named field, or of the field that starts at the given bit. #}
{% macro level_in(pattern, field_or_bit) -%}
    {%- set fields = contact_dedupe.levels() | list -%}
    {%- set first_bit = 4 * fields.index(field_or_bit) if field_or_bit in fields else field_or_bit -%}
    (({{ pattern }} >> {{ first_bit }}) & 15)
{%- endmacro %}


{# The levels that say more the rarer the value is, and the counted field that tells how rare. #}
{% macro rarity_of_levels() %}
    {{ return({
        'first_name': {'exact': 'first_name', 'nickname': 'first_name', 'typo': 'first_name'},
        'last_name': {'exact': 'last_name', 'typo': 'last_name', 'part': 'last_name'},
        'birth_date': {'exact': 'birth_date'},
        'address': {'same_zip': 'zip', 'same_city': 'city'},
        'area': {'same_zip': 'zip', 'same_city': 'city'},
        'organization': {'exact': 'organization'},
        'nationality': {'exact': 'nationality'},
    }) }}
{% endmacro %}


{# How many bits rarer than typical the value is on which a comparison's `field` agrees. #}
{% macro rarity(field, comparison) -%}
    {%- set level = contact_dedupe.level_numbers()[field] -%}
    {%- set counted_levels = contact_dedupe.rarity_of_levels().get(field) -%}
    {%- if counted_levels -%}
        cast(case {{ comparison }}.{{ field }}
            {%- for name, counted_field in counted_levels.items() %}
                {%- set tenths = comparison ~ '.' ~ counted_field ~ '_rarity_tenths' %}
                {#- Even the rarest name has near neighbours. #}
                when {{ level[name] }} then {{ tenths if name == 'exact' or name.startswith('same') else 'least(' ~ tenths ~ ', 20)' }}
            {%- endfor %}
            else 0
        end as {{ contact_dedupe.data_type('double precision') }}) / 10
    {%- else -%}
        0
    {%- endif -%}
{%- endmacro %}


{% macro total_rarity(comparison) -%}
    ({% for field in contact_dedupe.rarity_of_levels() %}
        {{ contact_dedupe.rarity(field, comparison) }} {{ '+' if not loop.last }}
    {%- endfor %})
{%- endmacro %}
