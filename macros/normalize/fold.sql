{# Lower case without Latin and Greek accents. The marks of other scripts tell names apart, and stay. #}
{% macro fold_text(value) -%}
    {%- set variants = {
        'a': 'àáâãäåāăąǎǟǡǻȁȃȧḁẚạảấầẩẫậắằẳẵặ', 'b': 'ƀƃḃḅḇɓ', 'c': 'çćĉċčƈȼḉ', 'd': 'ðďđƌȡḋḍḏḑḓɖɗ',
        'e': 'èéêëēĕėęěȅȇȩɇḕḗḙḛḝẹẻẽếềểễệǝəɛ', 'f': 'ƒḟ', 'g': 'ĝğġģǥǧǵḡɠ', 'h': 'ĥħȟḣḥḧḩḫẖ',
        'i': 'ìíîïĩīĭįıǐȉȋḭḯỉịɨ', 'j': 'ĵǰȷɉ', 'k': 'ķĸƙǩḱḳḵ', 'l': 'ĺļľŀłƚȴḷḹḻḽ', 'm': 'ḿṁṃ',
        'n': 'ñńņňŉŋƞǹȵṅṇṉṋɲ', 'o': 'òóôõöøōŏőơǒǫǭǿȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợɔ', 'p': 'ƥṕṗ', 'q': 'ɋ',
        'r': 'ŕŗřȑȓɍṙṛṝṟ', 's': 'śŝşšſșȿṡṣṥṧṩẛ', 't': 'ţťŧƫƭțȶṫṭṯṱẗʈ',
        'u': 'ùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữựʉ', 'v': 'ṽṿʋ', 'w': 'ŵẁẃẅẇẉẘ', 'x': 'ẋẍ',
        'y': 'ýÿŷƴȳɏẏẙỳỵỷỹỿ', 'z': 'źżžƶȥɀẑẓẕ', 'æ': 'ǣǽ', 'ǆ': 'ǳ',
        'α': 'ά', 'ε': 'έ', 'η': 'ή', 'ι': 'ΐίϊ', 'ο': 'ό', 'σ': 'ς', 'υ': 'ΰϋύ', 'ω': 'ώ',
    } -%}
    {%- set full_width = 'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９＠．，＋－＃／' -%}
    {%- set plain = [] -%}
    {%- for letter, accented in variants.items() -%}
        {%- do plain.append(letter * accented | length) -%}
    {%- endfor -%}
    {%- set text = contact_dedupe.as_text(value) -%}
    {%- set translated -%}
        translate(
            {{ contact_dedupe.unicode_lower(text) }},
            '{{ variants.values() | join }}{{ full_width }}',
            '{{ plain | join }}abcdefghijklmnopqrstuvwxyz0123456789@.,+-#/'
        )
    {%- endset -%}
    {%- set loose_accents_and_invisibles = '[\u0300-\u036f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]' -%}
    case
        when {{ contact_dedupe.is_ascii(text) }} then lower({{ text }})
        else {{ contact_dedupe.regex_rewrite(translated, [
            (loose_accents_and_invisibles, ''), ('ß', 'ss'), ('æ', 'ae'), ('œ', 'oe'), ('þ', 'th'),
            ('ĳ', 'ij'), ('ǆ', 'dz'), ('ǉ', 'lj'), ('ǌ', 'nj'),
        ]) }}
    end
{%- endmacro %}


{# Folded words with one space between them: "O’Neil-Smith" gives "oneil smith". Null if none. #}
{% macro fold_words(value) -%}
    nullif(trim({{ contact_dedupe.regex_rewrite(contact_dedupe.fold_text(value), [
        ('[' ~ contact_dedupe.apostrophes() ~ ']', ''),
        ('[^' ~ contact_dedupe.word_characters() ~ ']+', ' '),
    ]) }}), '')
{%- endmacro %}


{# Folded letters and digits alone: "O’Neil-Smith" gives "oneilsmith". Null if none. #}
{% macro fold_compact(value) -%}
    nullif({{ contact_dedupe.regex_replace(contact_dedupe.fold_text(value), '[^' ~ contact_dedupe.word_characters() ~ ']+') }}, '')
{%- endmacro %}


{#
    For a regex class: the letters, digits and vowel signs of folded text. The engines share no
    Unicode classes, so this is the ranges between the blocks of punctuation and symbols.
#}
{% macro word_characters() %}
    {{ return(
        'a-z0-9\u00df-\u00f6\u00f8-\u02af\u0370-\u05bd\u05bf-\u05f2\u0620-\u06d3\u06d5-\u1fbc\u1fc2-\u1ffc'
        ~ '\u3005-\u3007\u3041-\u30fa\u30fc-\ud7ff\uf900-\ufdff\ufe70-\ufefc\uff66-\uffdc\U00020000-\U0003ffff'
    ) }}
{% endmacro %}


{# For a regex class: what people type as an apostrophe. #}
{% macro apostrophes() %}
    {{ return("'`´‘’‛′ʹʻʼʾʿ׳＇") }}
{% endmacro %}


{# For a regex class: what people type as a hyphen, other than the hyphen. #}
{% macro dashes() %}
    {{ return('\u2010-\u2015\u2212') }}
{% endmacro %}
