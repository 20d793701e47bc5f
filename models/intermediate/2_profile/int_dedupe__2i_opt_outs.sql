{% set words = contact_dedupe.word_lists() %}
{% set columns = contact_dedupe.own_columns(words) %}
{% set input = contact_dedupe.input_relation('contacts') %}
{% set texts = columns | rejectattr('is_typed') | map(attribute='text') | list %}
{% set opt_out = contact_dedupe.any_of(words, 'opt_out', 'dead').replace(' ?', "[ _'-]?") %}

-- The linter loses its place in loops that have nothing to go through.
-- noqa: disable=layout.indent
with answers as (
    select
        {% for column in columns if column.says %}
            {{ 'not' if column.says == 'consent' }}
            {{ contact_dedupe.is_yes(column, "nullif(trim(" ~ column.text ~ "), '')", words) }} or
        {% endfor %}
        {% if texts and contact_dedupe.setting('opt_out_columns') is none %}
            -- A column such as Status may say so too, alone or in a list, and since when or why.
            {{ contact_dedupe.regex_like(
                'lower(' ~ contact_dedupe.concat_ws('§', ["''"] + texts + ["''"]) ~ ')',
                '[§;,|] *(' ~ opt_out ~ ')[^a-z§]*([§;,|(:0-9]|- )'
            ) }} or
        {% endif %}
        false as is_opted_out,
        {{ contact_dedupe.id_beside_own_columns() }} as contact_id
    {% if input is not none %} from {{ input }} {% endif %}
),

opt_outs as (
    select
        typed.contact_key,
        typed.contact_id,
        {{ contact_dedupe.has_remark('typed', words, ['dead']) }} as is_dead,
        people.is_joint_name,
        {{ contact_dedupe.concat_ws(
            ' ', ['typed.first_name', 'typed.last_name', 'typed.full_name']
        ) }} as typed_name
    from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }} as typed
    inner join answers on typed.contact_id = answers.contact_id
    inner join {{ ref('contact_dedupe', 'int_dedupe__1a_people') }} as people
        on typed.contact_key = people.contact_key
    left join {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }} as living
        on typed.contact_key = living.contact_key
    where answers.is_opted_out
        or living.opt_outs is not null
        -- A record that was merged away counts too, while the input lists it.
        or coalesce(living.has_remark, {{ contact_dedupe.has_remark('typed', words) }})
)

select * from opt_outs
