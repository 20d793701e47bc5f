{# How far two values of a field can agree, best first. The seed dedupe_prior_weights describes each level. #}
{% macro levels() %}
    {{ return({
        'first_name': ['exact', 'respelt', 'nickname', 'swapped', 'initial', 'lookalike', 'typo', 'middle_name', 'crossed', 'similar', 'different'],
        'middle_name': ['exact', 'initial', 'different'],
        'last_name': ['exact', 'respelt', 'initial', 'part', 'typo', 'similar', 'different'],
        'suffix': ['exact', 'one_sided', 'different'],
        'email': ['exact', 'exact_from_name', 'alias_from_name', 'domain_slip', 'username', 'numbered_name', 'username_from_name', 'shared', 'typo', 'typo_from_name', 'different'],
        'phone': ['exact', 'unverified', 'shared', 'typo', 'different'],
        'birth_date': ['exact', 'partial', 'swapped', 'typo', 'similar', 'near', 'different'],
        'address': ['exact', 'unit_missing', 'zip_unconfirmed', 'different_unit', 'shared', 'similar', 'same_street', 'same_zip', 'same_city', 'different'],
        'area': ['same_zip', 'zip_typo', 'same_city', 'city_typo', 'different'],
        'gender': ['exact', 'different'],
        'organization': ['exact', 'similar', 'different'],
        'nationality': ['exact', 'different'],
        'national_id': ['exact', 'typo', 'different'],
        'first_name_spelling': ['like_twins', 'half_alike', 'same_initial', 'unlike'],
        'last_name_spelling': ['half_alike', 'same_initial', 'unlike'],
        'name_in_username': ['present', 'absent'],
        'birth_year': ['same', 'different'],
        'area_code': ['same', 'different'],
        'own_id': ['different', 'exact', 'unlike'],
        'mailbox': ['personal', 'family'],
        'inherited_name': ['plausible', 'unlikely'],
    }) }}
{% endmacro %}


{# The fields that read more out of a column that another field compares. #}
{% macro finer_fields() %} {{ return(contact_dedupe.conditions_of_fields() | reject('eq', 'area') | list) }} {% endmacro %}


{# The fields that count only where others leave the question open, as they would else count the same thing twice. #}
{% macro conditions_of_fields() %}
    {{ return({
        'area': 'address is null',
        'first_name_spelling': "first_name = 'different' or (first_name = 'lookalike' and birth_date = 'exact')",
        'last_name_spelling': "last_name = 'different'",
        'name_in_username': "coalesce(first_name, 'initial') in ('initial', 'lookalike', 'similar')"
            ~ " or (first_name = 'different' and first_name_spelling = 'half_alike')"
            ~ " or (first_name = 'exact' and coalesce(last_name, 'initial') in ('initial', 'similar', 'different'))",
        'birth_year': "birth_date is null and coalesce(email, 'different') in ('different', 'typo_from_name')",
        'area_code': "address is null and area is null and coalesce(phone, 'different') = 'different'",
        'mailbox': "first_name in ('exact', 'nickname', 'typo')",
        'inherited_name': "(first_name = 'exact' or (inherited_name = 'plausible' and first_name in ('nickname', 'swapped', 'typo')))"
            ~ " and coalesce(last_name, 'exact') in ('exact', 'respelt', 'typo') and suffix is null"
            ~ " and (coalesce(birth_date, '') <> 'exact' or is_first_of_january)"
            ~ " and 'exact' not in (coalesce(national_id, ''), coalesce(own_id, ''))"
            ~ " and (mailbox = 'family' or coalesce(email, '') not in ('" ~ contact_dedupe.identifiers().email | join("', '") ~ "'))",
    }) }}
{% endmacro %}


{# Whether a comparison's `field` is at one of the levels `names`. Without evidence, it is `missing`. #}
{% macro has_level(comparison, field, names) -%}
    coalesce({{ comparison }}.{{ field }}, 'missing') in ('{{ names if names is string else names | join("', '") }}')
{%- endmacro %}


{# The levels at which two first names may well be those of two people. #}
{% macro other_first_names() %} {{ return(['lookalike', 'similar', 'different']) }} {% endmacro %}


{# An aggregate: the best of a field's levels. #}
{% macro best_level(field) -%}
    case
        {%- for level in contact_dedupe.levels()[field] %}
        when {{ dbt.bool_or(field ~ " = '" ~ level ~ "'") }} then '{{ level }}'
        {%- endfor %}
    end
{%- endmacro %}


{# One number for all of a pair's levels. #}
{% macro pattern() %} {{ return(contact_dedupe.hash_values(contact_dedupe.levels() | list)) }} {% endmacro %}


{# The levels that say more the rarer the value is, and the counted field that tells how rare. #}
{% macro rarity_of_levels() %}
    {{ return({
        'first_name': {'exact': 'first_name', 'respelt': 'first_name', 'nickname': 'first_name', 'typo': 'first_name'},
        'last_name': {'exact': 'last_name', 'respelt': 'last_name', 'typo': 'last_name', 'part': 'last_name'},
        'birth_date': {'exact': 'birth_date', 'typo': 'birth_date'},
        'address': {'same_zip': 'zip', 'same_city': 'city'},
        'area': {'same_zip': 'zip', 'same_city': 'city'},
        'organization': {'exact': 'organization'},
        'nationality': {'exact': 'nationality'},
    }) }}
{% endmacro %}


{# How many bits rarer than typical the value is on which a comparison's `field` agrees. #}
{% macro rarity(field, comparison) -%}
    {%- set counted_levels = contact_dedupe.rarity_of_levels().get(field) -%}
    {%- if counted_levels -%}
        cast(case {{ comparison }}.{{ field }}
            {%- for name, counted_field in counted_levels.items() %}
                {%- set tenths = comparison ~ '.' ~ counted_field ~ '_rarity_tenths' %}
                {#- Even the rarest name has near neighbours. #}
                when '{{ name }}' then {{ tenths if name == 'exact' or name.startswith('same') else 'least(' ~ tenths ~ ', 20)' }}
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
