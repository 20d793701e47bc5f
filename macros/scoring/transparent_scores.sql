{# The share of its weight that a field of weighted_score loses. #}
{% macro edit_loss(a, b) -%}
    case
        when coalesce({{ a }}, '') = coalesce({{ b }}, '') then 0
        when {{ a }} is null or {{ b }} is null then 1
        else case {{ contact_dedupe.edit_distance(a, b) }}
            {%- for loss in contact_dedupe.setting('weighted_score_losses') %}
            when {{ loop.index }} then {{ loss }}
            {%- endfor %}
            else 1
        end
    end
{%- endmacro %}


{# 1 - edit distance / longer length, or null where either is missing. #}
{% macro similarity(a, b) -%}
    case
        when {{ a }} = {{ b }} then 1
        else 1 - {{ contact_dedupe.as_float(contact_dedupe.edit_distance(a, b)) }}
            / greatest(length({{ a }}), length({{ b }}))
    end
{%- endmacro %}
