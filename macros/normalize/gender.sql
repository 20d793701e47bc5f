{# 'f', 'm' or null, from a gender or a title. Other answers are no evidence either way. #}
{% macro normalize_gender(value) -%}
    {%- set word = contact_dedupe.fold_compact(value) -%}
    {%- set titles = contact_dedupe.name_vocabulary() -%}
    case
        when {{ word }} in (
            'f', 'female', 'woman', 'femenino', 'feminino', 'femme', 'mujer', 'weiblich',
            '{{ titles.female_titles.replace("|", "', '") }}'
        ) then 'f'
        when {{ word }} in (
            'm', 'male', 'man', 'masculino', 'homme', 'hombre', 'mannlich',
            '{{ titles.male_titles.replace("|", "', '") }}'
        ) then 'm'
    end
{%- endmacro %}
