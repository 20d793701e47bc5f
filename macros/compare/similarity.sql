{# One letter added, dropped or changed, or two exchanged. #}
{% macro is_one_typo(a, b) -%}
    case
        when abs(length({{ a }}) - length({{ b }})) > 1 or length({{ a }}) + length({{ b }}) < 6 then false
        -- DuckDB measures anew for each `when` below, and most values are far apart.
        when {{ contact_dedupe.edit_distance(a, b) }} > 2 then false
        else case {{ contact_dedupe.edit_distance(a, b) }}
            when 1 then true
            when 2 then length({{ a }}) = length({{ b }})
                {#- Each has only the other's letters. Both ways round, so Spark's order of arguments does no harm. #}
                and ltrim({{ a }}, {{ b }}) || ltrim({{ b }}, {{ a }}) = ''
            else false
        end
    end
{%- endmacro %}


{# At most `edits` apart. Lengths are tried first, since they are far cheaper. #}
{% macro is_within(a, b, edits) -%}
    case
        when abs(length({{ a }}) - length({{ b }})) <= {{ edits }}
            then {{ contact_dedupe.edit_distance(a, b) }} <= {{ edits }}
        else false
    end
{%- endmacro %}


{% macro one_begins_the_other(a, b) -%}
    ({{ contact_dedupe.starts_with(a, b) }} or {{ contact_dedupe.starts_with(b, a) }})
{%- endmacro %}


{# At most a third of the letters differ, or one begins the other. #}
{% macro is_similar(a, b) -%}
    (
        (least(length({{ a }}), length({{ b }})) >= 3 and {{ contact_dedupe.one_begins_the_other(a, b) }})
        or {{ contact_dedupe.is_within(a, b, 'greatest(length(' ~ a ~ '), length(' ~ b ~ ')) / 3.0') }}
    )
{%- endmacro %}


{# In Chinese, Japanese or Korean characters, which start at U+2E80. #}
{% macro is_cjk(name) -%} ({{ contact_dedupe.code_point(name) }} >= 11904) {%- endmacro %}


{# One letter of an alphabet. One Chinese character can be a whole name. #}
{% macro is_initial(name) -%}
    (length({{ name }}) = 1 and not {{ contact_dedupe.is_cjk(name) }})
{%- endmacro %}


{# One is in Latin letters, and the other is not. #}
{% macro in_two_scripts(a, b) -%}
    (({{ contact_dedupe.code_point(a) }} < 880) <> ({{ contact_dedupe.code_point(b) }} < 880))
{%- endmacro %}


{# Both are known, and neither is the start of the other, as an initial or a year would be. #}
{% macro contradict(a, b) -%}
    coalesce(not {{ contact_dedupe.one_begins_the_other(a, b) }}, false)
{%- endmacro %}
