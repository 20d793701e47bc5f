{# A normalised part is found again as the run of typed words that folds to it. #}
{% set parts = ['first_name', 'middle_name', 'last_name', 'city', 'zip'] %}
{% set in_line = 'partition by contact_key, position' %}
{% set max_words = 4 %}
{% set suffixes = contact_dedupe.any_of(contact_dedupe.word_lists(), 'suffix', 'suffix_or_name') %}

with lines as (
    select
        contacts.contact_key,
        -1 as position,
        contacts.full_name as typed_line,
        people.first_name,
        coalesce(people.second_middle_name, people.middle_name) as middle_name,
        people.last_name,
        null as city,
        null as zip,
        people.suffix is not null as has_suffix,
        false as has_state
    from {{ ref('contact_dedupe', 'stg_dedupe__contacts') }} as contacts
    inner join {{ ref('contact_dedupe', 'int_dedupe__1a_people') }} as people
        on contacts.contact_key = people.contact_key
    where contacts.full_name is not null
        and (contacts.first_name is null or contacts.last_name is null)
        and people.last_name is not null
        and not people.is_joint_name
    union all
    select
        typed.contact_key,
        typed.position,
        typed.address1 as typed_line,
        null as first_name,
        null as middle_name,
        null as last_name,
        addresses.city,
        addresses.zip,
        false as has_suffix,
        addresses.state is not null as has_state
    from {{ ref('contact_dedupe', 'stg_dedupe__contact_values') }} as typed
    inner join {{ ref('contact_dedupe', 'int_dedupe__1d_addresses') }} as addresses
        on typed.contact_key = addresses.contact_key and typed.position = addresses.input_position
    where typed.city is null and addresses.city is not null and addresses.street is not null
),

spaced as (
    select
        *,
        {{ contact_dedupe.regex_rewrite('typed_line', [
            ('[ ,]*[,\r\n][ ,\r\n]*', ', '), ('[ \t\u00a0]+', ' ')
        ]) }} as spaced_line
    from lines
    {{ contact_dedupe.compute_once() }}
),

words as (
    select
        typed_words.*,
        coalesce({{ contact_dedupe.fold_compact('typed_words.word') }}, '') as folded
    from {{ contact_dedupe.words_of('spaced', 'spaced_line') }} as typed_words
    {{ contact_dedupe.compute_once() }}
),

-- Each word, with the runs of one to four words that end in it.
runs as (
    select
        *,
        {% for length in range(1, max_words) %}
            {% for back in range(length, 0, -1) %}
                {{ '||' if not loop.first }} lag(folded, {{ back }})
                    over ({{ in_line }} order by word_number)
            {% endfor %}
            || folded as run_{{ length + 1 }},
        {% endfor %}
        folded as run_1
    from words
),

-- Where each part starts, if it ends at this word.
ends as (
    select
        *,
        {% for part in parts %}
            word_number + 1 - case
                when folded = '' then null
                {% for length in range(1, max_words + 1) %}
                    when run_{{ length }} = replace({{ part }}, ' ', '') then {{ length }}
                {% endfor %}
                {% if part == 'city' %}
                    -- Saint Louis was normalised to st louis.
                    when city like '% ' || folded
                        then length(city) - length(replace(city, ' ', '')) + 1
                {% elif part == 'zip' %}
                    when length(folded) = 9 and left(folded, 5) = zip then 1
                    when '0' || folded = zip then 1
                {% endif %}
            end as {{ part }}_start,
        {% endfor %}
        has_suffix and {{ contact_dedupe.regex_like('folded', '^(' ~ suffixes ~ ')$') }}
            as is_suffix
    from runs
),

-- A street may bear its town's name, and a house the postcode's number, so the last run counts.
spans as (
    select
        contact_key,
        position,
        word,
        word_number,
        is_suffix,
        has_state,
        {% for part in parts %}
            {% set pick = 'min' if part == 'first_name' else 'max' %}
            {{ pick }}({{ part }}_start) over ({{ in_line }}) as {{ part }}_start,
            {{ pick }}(case when {{ part }}_start is not null then word_number end)
                over ({{ in_line }}) as {{ part }}_end,
        {% endfor %}
        {% for part in ['first_name', 'last_name'] %}
            -- These names have no spaces, and folding leaves them as they are.
            case when {{ contact_dedupe.is_cjk(part) }} then {{ part }} end as unspaced_{{ part }},
        {% endfor %}
        first_name is not null as has_first_name
    from ends
),

roles as (
    select
        *,
        case
            {% for part in ['last_name', 'first_name', 'zip', 'city'] %}
                when word_number between {{ part }}_start and {{ part }}_end then '{{ part }}'
            {% endfor %}
            when is_suffix then 'suffix'
            when word_number
                between least(middle_name_start, first_name_end + 1) and middle_name_end
                then 'middle_name'
            when word_number < city_start then 'address1'
            when word_number > city_end and word_number < zip_start then 'state'
            when word_number > city_end and has_state and coalesce(zip_start < city_start, true)
                then 'state'
            when word_number > city_end then 'country'
        end as part
    from spans
),

typed_parts as (
    select
        contact_key,
        {% for part in parts + ['suffix', 'address1', 'state', 'country'] %}
            {% set text = contact_dedupe.join_in_order(
                "case when part = '" ~ part ~ "' then word end", ' ', 'word_number'
            ) %}
            {% if part in ('first_name', 'last_name') %}
                coalesce(
                    {{ contact_dedupe.trim_side('rtrim', text, ',') }}, max(unspaced_{{ part }})
                ) as {{ part }},
            {% else %}
                {{ contact_dedupe.trim_side('rtrim', text, ',') }} as {{ part }},
            {% endif %}
        {% endfor %}
        position,
        {{ dbt.bool_or('has_first_name') }} as has_first_name
    from roles
    group by contact_key, position
)

-- A line is divided wholly or not at all.
select * from typed_parts
where address1 is not null
    or (last_name is not null and (first_name is not null or not has_first_name))
