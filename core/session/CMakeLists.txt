kernelpad_layer(session USES analysis inspect modules remote runtime python LINKS deps::json)
