{# 'f', 'm' or null. Other answers are no evidence either way. #}
{% macro normalize_gender(value) -%}
    {%- set word = contact_dedupe.fold_compact(value) -%}
    case
        when {{ word }} in ('f', 'female', 'woman', 'femenino', 'feminino', 'femme', 'mujer', 'weiblich') then 'f'
        when {{ word }} in ('m', 'male', 'man', 'masculino', 'homme', 'hombre', 'mannlich') then 'm'
    end
{%- endmacro %}
