{# 'f', 'm' or null, from a gender or a title. Other answers are no evidence either way. #}
{% macro normalize_gender(value, words=none) -%}
    {%- set words = words or contact_dedupe.word_lists() -%}
    {%- set word = contact_dedupe.fold_compact(value) -%}
    case
        {%- for gender in ['female', 'male'] %}
        when {{ contact_dedupe.regex_like(word, '^(' ~ modules.re.sub(' [?]?|-', '', contact_dedupe.any_of(words, gender, gender ~ '_title')) ~ ')$') }} then '{{ gender[0] }}'
        {%- endfor %}
    end
{%- endmacro %}
